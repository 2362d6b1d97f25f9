import { expect, test } from "vitest";
import { dealt, finishingMoves, GAMES, type GameId, play } from "../../rules";
import { automaticMove } from "../../table/choices";
import { follows, lessonOf } from "./lesson";

test.each(Object.keys(GAMES) as GameId[])(
  "the guided deal of %s finishes by itself after its last step, and no sooner",
  (game) => {
    const { cards, steps } = lessonOf(game);
    expect([cards.length, new Set(cards).size]).toEqual([52, 52]);
    let board = dealt(game, cards);
    for (const { move } of steps) {
      for (let safe = automaticMove(board, false); safe; safe = automaticMove(board, false))
        board = play(board, safe);
      expect(finishingMoves(board)).toBeNull();
      board = play(board, move);
    }
    expect(finishingMoves(board)).not.toBeNull();
  },
);

test("a step is followed whichever cell the card goes to", () => {
  const step = { move: "9C:1>C", text: "" };
  expect(["9C:1>C3", "9C:1>C", "9C:1>3"].map((move) => follows(step, move))).toEqual([true, true, false]);
});
