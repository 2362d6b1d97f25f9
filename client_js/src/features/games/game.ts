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

const keyOf = (position: Position): string => JSON.stringify(position);

export const seenCards = ({ known }: Board): Card[] => known.filter((card) => card !== null);

/** A pass through the stock comes back to the same position with more cards seen, and so with other advice. */
export const situationOf = (board: Board): string => `${seenCards(board).length} ${keyOf(board.position)}`;

/** The index of each move of `line`, by the situation that it is played from. */
export function bySituation(
  from: Board,
  cards: readonly Card[],
  line: readonly string[],
): Map<string, number> {
  let board = from;
  return new Map(
    line.map((move, index) => {
      const key = situationOf(board);
      board = played(board, cards, [move]);
      return [key, index];
    }),
  );
}

/** The moves that have not been taken back, first to last. */
export function standingMoves(board: Board): string[] {
  const moves = [];
  for (let step = board.earlier; step; step = step.earlier) moves.push(step.move);
  return moves.reverse();
}

/** How many undos lead back to `position`, which must be one that the game has passed through. */
export function undosTo(board: Board, position: Position): number {
  const wanted = keyOf(position);
  let undos = 1;
  for (let step = board.earlier; step?.earlier && keyOf(step.position) !== wanted; step = step.earlier)
    undos++;
  return undos;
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
