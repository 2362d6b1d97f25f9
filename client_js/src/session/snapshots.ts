/** Boards, as the server's snapshots and diffs build them up. */

import { str as crc32 } from "crc-32";
import type { OwnBoard, WatchedBoard } from "../protocol";
import { type Board, type GameId, type Known, play, replay, withKnown } from "../rules";

export interface Watched {
  readonly board: Board;
  readonly moves: readonly string[];
  /** The race clock at each move. It comes at the end of a race that was watched late. */
  readonly times?: readonly number[] | undefined;
}

/** `shown` is slot, card, slot, card and so on. */
export function withCards(known: Known, shown: readonly number[]): Known {
  const all = [...known];
  for (let at = 0; at < shown.length; at += 2) all[shown[at] as number] = shown[at + 1] ?? null;
  return all;
}

export const withShown = (board: Board, shown: readonly number[]): Board =>
  shown.length ? withKnown(board, withCards(board.known, shown)) : board;

export const merged = (known: Known, more: Known): Known =>
  known.map((card, slot) => card ?? more[slot] ?? null);

/** All the moves of `snapshot`, given those that it builds on. */
export const movesOf = (snapshot: WatchedBoard | OwnBoard, knownMoves: readonly string[]): string[] => [
  ...knownMoves.slice(0, snapshot.from),
  ...snapshot.moves,
];

export function watchedFrom(
  game: GameId,
  snapshot: WatchedBoard | OwnBoard,
  knownMoves: readonly string[],
): Watched {
  const moves = movesOf(snapshot, knownMoves);
  return { moves, board: replay(game, snapshot.cards, moves), times: snapshot.times };
}

export function stepped({ board, moves }: Watched, move: string, shown: readonly number[]): Watched {
  return { board: play(withShown(board, shown), move), moves: [...moves, move] };
}

/** One entry of `have.boards`. */
export const boardChecksum = (seat: number, moves: readonly string[]): [number, number, number] => [
  seat,
  moves.length,
  crc32(moves.join(" ")) >>> 0,
];
