import { expect, test } from "vitest";
import type { Standing } from "../../../protocol";
import { attemptHeadlineOf, headlineOf } from "./headline";

const racer = (name: string, place: number, more: Partial<Standing>): Standing => ({
  ...{ id: name, name, kind: "person", status: "won", place, foundation: 52, best: 52, down: 0 },
  ...{
    moves: 110,
    finish_moves: 39,
    ms: 60_000,
    progress: 100,
    best_progress: 100,
    removed: false,
    void: false,
    ...more,
  },
});

test("a winner hears their own moves, and the margin over a ghost", () => {
  const [north, ghost] = [racer("north", 1, {}), racer("south", 2, { kind: "ghost", ms: 72_500 })];
  expect(headlineOf([north, ghost], north)).toEqual([
    "You win!",
    "1:00.0 in 71 moves, 12.5 s ahead of south’s ghost.",
  ]);
});

test("a win in second place is called a win", () => {
  const south = racer("south", 2, { ms: 60_020 });
  expect(headlineOf([racer("north", 1, {}), south], south)).toEqual([
    "You won, in 2nd place",
    "1:00.0 in 71 moves, 0.020 s behind north.",
  ]);
});

test("an attempt at a round tells only how it went, since others may yet beat it", () => {
  const [north, south] = [
    racer("north", 1, {}),
    racer("south", 2, { status: "resigned", best_progress: 23 }),
  ];
  expect(attemptHeadlineOf([north, south], north)).toEqual(["Solved!", "1:00.0 in 71 moves."]);
  expect(attemptHeadlineOf([north, south], south)).toEqual(["Not this time", "The game reached 23%."]);
});

test("nobody got furthest when the bars are level", () => {
  const level = { status: "resigned", best_progress: 3 } as const;
  const racers = [racer("north", 1, level), racer("south", 2, { ...level, ms: 70_000 })];
  expect(headlineOf(racers, undefined)[0]).toBe("north got there first");
});
