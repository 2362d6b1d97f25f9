import { expect, test } from "vitest";
import type { Standing } from "../protocol";
import { leaderOf, withTotals } from "./standings";

const START: readonly Standing[] = ["north", "south", "east"].map((name) => ({
  ...{ id: name, name, kind: "person", status: "racing" },
  ...{ place: 1, foundation: 0, best: 0, down: 21, moves: 0, ms: 0 },
}));

/** Each step is a seat and its cards on the foundations, a second after the one before. */
const after = (...steps: [number, number][]) =>
  steps.reduce(
    (racers, [seat, foundation], second) =>
      withTotals(racers, seat, { foundation, down: 0, moves: 1 }, 1000 * (second + 1)),
    START,
  );
const places = (racers: readonly Standing[]) => racers.map(({ place }) => place);

test("nobody leads a level race", () => {
  expect(leaderOf(after([1, 0]))).toBeNull();
});

test("of two racers with as many cards, the first there leads", () => {
  const racers = after([1, 2], [0, 2]);
  expect([leaderOf(racers), places(racers)]).toEqual([1, [2, 1, 3]]);
});

test("taking cards back costs no place", () => {
  expect(places(after([0, 3], [1, 2], [0, 0]))).toEqual([1, 2, 3]);
});
