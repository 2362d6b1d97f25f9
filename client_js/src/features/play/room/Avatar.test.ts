import { expect, test } from "vitest";
import type { RoomView } from "../../../protocol";
import { colourOf } from "./Avatar";

const people = (ids: string) => [...ids].map((id) => ({ id }));
const colours = (members: string, racers?: string) => {
  const room = { members: people(members), race: racers ? { racers: people(racers) } : null };
  return [..."nsew"].map((id) => colourOf(room as unknown as RoomView, id));
};

test("racers keep their colours from the lobby, whoever leaves or arrives", () => {
  expect(colours("nse")).toEqual(["seat-0", "seat-1", "seat-2", "seat-none"]);
  expect(colours("sew", "nse")).toEqual(["seat-0", "seat-1", "seat-2", "seat-3"]);
});
