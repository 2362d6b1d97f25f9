/** One player's game: a position, the way back to earlier ones, and the cards known so far. */

import { t } from "../i18n";
import type { Known, Slot } from "./cards";
import type { GameId } from "./games";
import { Refusal, readTransfer } from "./moves";
import { banked, cardIn, isWon, opening, type Position, type Situation } from "./position";
import { draw, transfer } from "./referee";

interface History {
  readonly position: Position;
  readonly earlier: History | null;
  /** The move that was played from this position. */
  readonly move: string;
}

export interface Board extends Situation {
  /** Where an undo leads. */
  readonly earlier: History | null;
  /** How many moves have been played, undos and restarts included. */
  readonly moves: number;
  readonly lastMove: string | null;
  /** If the last move was an undo, the move that it took back. */
  readonly undone: string | null;
  /** Cards that have left a foundation since the deal, by a move or an undo. */
  readonly takenBack: readonly Slot[];
}

export interface Totals {
  readonly foundation: number;
  /** Face-down cards in the tableau. */
  readonly down: number;
  readonly moves: number;
}

export function dealt(game: GameId, known: Known): Board {
  const position = opening(game);
  return { game, known, position, earlier: null, moves: 0, lastMove: null, undone: null, takenBack: [] };
}

/** The board after `move`. Throws a Refusal, with the reason in a player's words. */
export function play(board: Board, move: string): Board {
  if (isWon(board.position)) throw new Refusal(t("This deal is already solved."));
  const { position, earlier } = historyAfter(board, move);
  const takenBack = move === "R" ? [] : [...board.takenBack, ...unbanked(board.position, position)];
  const undone = move === "U" ? (board.earlier?.move ?? null) : null;
  return { ...board, position, earlier, moves: board.moves + 1, lastMove: move, undone, takenBack };
}

/** Why `move` cannot be played, or null if it can. */
export function refusalOf(board: Board, move: string): string | null {
  try {
    play(board, move);
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

export function replay(game: GameId, known: Known, moves: readonly string[]): Board {
  return moves.reduce(play, dealt(game, known));
}

export function withKnown(board: Board, known: Known): Board {
  return { ...board, known };
}

/** Learns, from `cards`, those that now lie face up. The others stay unseen. */
export function withFaceUp(board: Board, cards: Known): Board {
  const { tableau, down, waste } = board.position;
  const faceUp = [...waste, ...tableau.flatMap((pile, index) => pile.slice(down[index]))];
  const fresh = faceUp.filter((slot) => board.known[slot] === null && cardIn(cards, slot) !== null);
  if (!fresh.length) return board;
  return withKnown(
    board,
    board.known.map((card, slot) => (fresh.includes(slot) ? cardIn(cards, slot) : card)),
  );
}

export function totals({ position, moves }: Board): Totals {
  return { foundation: banked(position), down: position.down.reduce((sum, count) => sum + count), moves };
}

function historyAfter(board: Board, move: string): Omit<History, "move"> {
  if (move === "R") return { position: opening(board.game), earlier: null };
  if (move === "U") {
    if (!board.earlier) throw new Refusal(t("There is no move to undo."));
    return board.earlier;
  }
  const earlier = { position: board.position, earlier: board.earlier, move };
  if (move === "D") return { position: draw(board), earlier };
  const parsed = readTransfer(move);
  if (!parsed) throw new Refusal(t("{move} is not a move.", { move }));
  return { position: transfer(board, parsed), earlier };
}

function unbanked(before: Position, after: Position): Slot[] {
  if (banked(after) >= banked(before)) return [];
  return before.foundations.flatMap((pile, index) => pile.slice(after.foundations[index]?.length));
}
