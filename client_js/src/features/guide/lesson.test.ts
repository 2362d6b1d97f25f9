import { expect, test } from "vitest";
import { finishingMoves, replay } from "../../rules";
import { CARDS, STEPS } from "./lesson";

test("the guided deal finishes by itself after its last step, and no sooner", () => {
  const moves = STEPS.map(({ move }) => move);
  const finishes = moves.map(
    (_, at) => finishingMoves(replay("trigon", CARDS, moves.slice(0, at + 1))) !== null,
  );
  expect(CARDS).toHaveLength(52);
  expect(finishes.indexOf(true)).toBe(moves.length - 1);
});
