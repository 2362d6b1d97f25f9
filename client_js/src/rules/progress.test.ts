import { expect, test } from "vitest";
import { type Card, dealt, type GameId, play } from ".";
import { progress } from "./progress";
import { addGames, fromPython } from "./python";

interface Case {
  game: GameId;
  cards: Card[];
  moves: string[];
  progress: number[];
}

addGames();

test.each(fromPython<Case[]>("tests.rules.casual_wins"))(
  "$game agrees with the server at every move",
  (won) => {
    let board = dealt(won.game, won.cards);
    const ours = [progress(board)];
    for (const move of won.moves) {
      board = play(board, move);
      ours.push(progress(board));
    }
    expect(ours).toEqual(won.progress);
  },
);
