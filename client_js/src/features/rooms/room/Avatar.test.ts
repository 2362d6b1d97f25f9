import { expect, test } from "vitest";
import type { RoomView } from "../../../protocol";
import { colourOf, initialOf } from "./Avatar";

const people = (ids: string) => [...ids].map((id) => ({ id }));
const colours = (members: string, racers?: string) => {
  const room = { members: people(members), race: racers ? { racers: people(racers) } : null };
  return [..."nsew"].map((id) => colourOf(room as unknown as RoomView, id));
};

test("racers keep their colours from the lobby, whoever leaves or arrives", () => {
  expect(colours("nse")).toEqual(["seat-0", "seat-1", "seat-2", "seat-none"]);
  expect(colours("sew", "nse")).toEqual(["seat-0", "seat-1", "seat-2", "seat-3"]);
});

test.each(["🇳🇴", "👨\u200d👩\u200d👧", "👍🏽", "N"])(
  "the initial of a name that starts with %s is all of it",
  (first) => {
    expect(initialOf(`${first.toLowerCase()}orth`)).toBe(first);
  },
);
