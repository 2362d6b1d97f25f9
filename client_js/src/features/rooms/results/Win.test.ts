import { expect, test, vi } from "vitest";
import type { RaceView, RoomView, Standing } from "../../../protocol";
import { placeWords } from "./Win";

vi.hoisted(() => vi.stubGlobal("addEventListener", () => {}));

test("racers who solve the deal level in first place are told of a tie, as in the results", () => {
  const room = { occasion: { kind: "open" } } as RoomView;
  const told = (...places: number[]) => {
    const racers = places.map((place) => ({ place, void: false }) as Standing);
    return racers.map((racer) => placeWords(room, { racers } as RaceView, racer));
  };
  expect(told(1, 2)).toEqual(["You win!", "2nd place"]);
  expect(told(1, 1, 3)).toEqual(["A tie", "A tie", "3rd place"]);
});
