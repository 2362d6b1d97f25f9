import { expect, test } from "vitest";
import { replay, SLOTS } from "../../rules";
import { directWay, opened, played, situationOf, standingMoves, undosTo } from "./game";

const draws = (count: number): string[] => Array(count).fill("D");
const seen = (known: readonly unknown[]) => known.filter((card) => card !== null).length;

test("a board knows the cards that have shown, and keeps them through undo and restart", () => {
  expect(seen(opened("trigon", SLOTS).known)).toBe(7);
  expect(seen(played(opened("thoughtful", SLOTS), SLOTS, ["D", "D", "U", "R"]).known)).toBe(34);
});

test("the direct way leaves out undos, restarts and passes that changed nothing", () => {
  const moves = ["D", "R", ...draws(9 * 300), "AC:1>F", "U", "D", "AC:1>F", ...draws(9 * 300 + 2), "U"];
  const way = directWay("thoughtful", SLOTS, moves);
  expect(way).toEqual(["D", "AC:1>F", "D"]);
  expect(replay("thoughtful", SLOTS, way).position).toEqual(replay("thoughtful", SLOTS, moves).position);
});

test("the way back to a position of the direct way counts the passes that the direct way leaves out", () => {
  const board = replay("thoughtful", SLOTS, ["D", "R", ...draws(9), "D", "U", "AC:1>F", ...draws(20)]);
  expect(directWay("thoughtful", SLOTS, standingMoves(board))).toEqual(["AC:1>F", "D", "D"]);
  expect(undosTo(board, replay("thoughtful", SLOTS, []).position)).toBe(21);
});

test("a first pass through the stock changes the situation, and a second does not", () => {
  const after = (count: number) => situationOf(played(opened("thoughtful", SLOTS), SLOTS, draws(count)));
  expect([after(9) === after(0), after(18) === after(9)]).toEqual([false, true]);
});
