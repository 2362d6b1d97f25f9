import { expect, test } from "vitest";
import { type Board, type GameId, play, replay, SLOTS } from "../rules";
import { orderOf } from "./order";

/** The waste's top card now and after each draw, up to the end of this pass and then of the next. */
function passes(from: Board): number[][] {
  let board = from;
  return [0, 1].map(() => {
    const tops = board.position.waste.slice(-1);
    while (board.position.stock.length) {
      board = play(board, "D");
      tops.push(...board.position.waste.slice(-1));
    }
    board = play(board, "D");
    return tops;
  });
}

test.each<GameId>(["thoughtful", "thoughtful-draw1"])(
  "in %s the marks are what drawing really reaches",
  (game) => {
    const start = replay(game, SLOTS, []);
    for (let left = 1; left <= 24; left++) {
      for (let drawn = 0; drawn <= left; drawn++) {
        const cards = start.position.stock.slice(0, left);
        const position = { ...start.position, waste: cards.slice(0, drawn), stock: cards.slice(drawn) };
        const turns = orderOf({ ...start, position });
        const marked = (["thisPass", "nextPass"] as const).map((pass) =>
          turns.filter((turn) => turn[pass]).map(({ slot }) => slot),
        );
        expect(marked).toEqual(passes({ ...start, position }));
      }
    }
  },
);
