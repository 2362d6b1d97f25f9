import { expect, test } from "vitest";
import type { Standing } from "../protocol";
import { inRunningOrder, leaderOf, withTotals } from "./standings";

const START: readonly Standing[] = ["north", "south", "east"].map((name) => ({
  ...{ id: name, name, kind: "person", status: "racing" },
  ...{
    place: 1,
    foundation: 0,
    best: 0,
    down: 21,
    moves: 0,
    ms: 0,
    progress: 0,
    best_progress: 0,
    finish_moves: 0,
    removed: false,
    void: false,
  },
}));

/** Each step is a seat and its progress. */
const after = (...steps: [number, number][]) =>
  steps.reduce((racers, [seat, progress]) => withTotals(racers, seat, { progress }), START);
const places = (racers: readonly Standing[]) => racers.map(({ place }) => place);

test("nobody leads a level race", () => {
  expect(leaderOf(after([1, 0]))).toBeNull();
});

test("of two racers with as much progress, the first there leads", () => {
  const racers = after([1, 2], [0, 2]);
  expect([leaderOf(racers), places(racers)]).toEqual([1, [2, 1, 3]]);
});

test("a restart gives up the lead", () => {
  expect(places(after([0, 30], [1, 2], [0, 0]))).toEqual([2, 1, 2]);
  expect(leaderOf(after([0, 30], [0, 0]))).toBeNull();
});

test("a winner leads, and someone who resigned keeps the place of their bar", () => {
  const before = after([0, 60], [1, 40], [2, 100]);
  const statuses = ["resigned", "racing", "won"] as const;
  const now = before.map((racer, seat) => ({ ...racer, status: statuses[seat] ?? racer.status }));
  expect(places(inRunningOrder(now, before))).toEqual([2, 3, 1]);
});

test("a leader who is removed comes after those who resigned", () => {
  const out = after([0, 9], [1, 8], [2, 7]).map((racer) => ({ ...racer, status: "resigned" as const }));
  expect(places(inRunningOrder(withTotals(out, 0, { removed: true }), START))).toEqual([3, 1, 2]);
});

test("of those who gave up at one dead end, the first there stays ahead", () => {
  const resigning = (racers: readonly Standing[], seat: number) =>
    inRunningOrder(withTotals(racers, seat, { status: "resigned", best: 9, ms: 1000 * (seat + 1) }), racers);
  expect(places([0, 1].reduce(resigning, after([0, 60], [1, 60], [2, 40])))).toEqual([1, 2, 3]);
});

test("a bar goes back to its best when the game is over, and stays there", () => {
  const resigned = withTotals(after([0, 63], [1, 44], [0, 5]), 0, { status: "resigned" });
  expect([resigned[0]?.progress, places(resigned)]).toEqual([63, [1, 2, 3]]);
  expect(withTotals(resigned, 0, { progress: 5 })[0]?.progress).toBe(63);
});
