/** A game on a deal that the page holds whole. Its board learns each card as a racer's would: when it shows. */

import {
  type Board,
  type Card,
  dealt,
  type GameId,
  NOTHING_KNOWN,
  type Position,
  play,
  withFaceUp,
} from "../../rules";

export const opened = (game: GameId, cards: readonly Card[]): Board =>
  withFaceUp(dealt(game, NOTHING_KNOWN), cards);

export const played = (board: Board, cards: readonly Card[], moves: readonly string[]): Board =>
  moves.reduce((before, move) => withFaceUp(play(before, move), cards), board);

export const keyOf = (position: Position): string => JSON.stringify(position);

/** Each move of `line`, by the position that it is played from. */
export function byPosition(
  from: Board,
  cards: readonly Card[],
  line: readonly string[],
): Map<string, string> {
  let board = from;
  return new Map(
    line.map((move) => {
      const key = keyOf(board.position);
      board = played(board, cards, [move]);
      return [key, move];
    }),
  );
}

/** A way to where `moves` lead, with no undo, restart or circle. A week's play still fits in an address. */
export function directWay(game: GameId, cards: readonly Card[], moves: readonly string[]): string[] {
  let board = dealt(game, cards);
  const ways = new Map<string, string[]>([[keyOf(board.position), []]]);
  let way: string[] = [];
  for (const move of moves) {
    board = play(board, move);
    const key = keyOf(board.position);
    way = ways.get(key) ?? [...way, move];
    ways.set(key, way);
  }
  return way;
}
