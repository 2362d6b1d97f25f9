/** A racer's own moves: shown at once, sent until acked, and kept until the race ends. */

import type { OwnBoard, Request } from "../protocol";
import { type Board, type GameId, type Known, play, replay, withFaceUp } from "../rules";
import { newId } from "./refusals";
import { merged, movesOf, withShown } from "./snapshots";

export interface Played {
  /** 0 for a move that we know only from a snapshot. */
  readonly id: number;
  readonly move: string;
}

export interface Seat {
  readonly race: string;
  readonly index: number;
  /** The board after all of `played`. */
  readonly board: Board;
  readonly played: readonly Played[];
  /** How many of `played` the server has stored. */
  readonly acked: number;
}

/** What a page knows of a seat before the server's snapshot, perhaps from the page before it. */
export interface SavedMoves {
  readonly race: string;
  readonly played: readonly Played[];
  readonly known: Known;
}

export const savedOf = ({ race, played, board }: Seat): SavedMoves => ({ race, played, known: board.known });

export const textOf = (played: readonly Played[]): string[] => played.map(({ move }) => move);

/** Merges a snapshot with the saved moves, which are kept only if they continue the server's. */
export function reconciled(game: GameId, snapshot: OwnBoard, saved: SavedMoves | null): Seat {
  const { played: ours, known } = saved?.race === snapshot.race ? saved : { played: [], known: [] };
  const theirs = movesOf(snapshot, textOf(ours));
  const last = theirs.length - 1;
  const continued =
    theirs.every((move, at) => move === ours[at]?.move) && [0, snapshot.last].includes(ours[last]?.id ?? 0);
  const played = (continued ? ours : theirs.map((move) => ({ id: 0, move }))).map(({ id, move }, at) => ({
    id: at === last ? snapshot.last : id || (at > last ? newId() : 0),
    move,
  }));
  return {
    race: snapshot.race,
    index: snapshot.seat,
    // After a failover the server may have forgotten showing a card that our moves use.
    board: replay(game, merged(snapshot.cards, known), textOf(played)),
    played,
    acked: theirs.length,
  };
}

/** Throws a Refusal if the rules forbid `move`. */
export function withMove(seat: Seat, move: string): Seat {
  return { ...seat, board: play(seat.board, move), played: [...seat.played, { id: newId(), move }] };
}

/** Turns up, from the cards that came early, those that now lie face up. The others stay unseen. */
export function withFaces(seat: Seat, ahead: Known): Seat {
  const board = withFaceUp(seat.board, ahead);
  return board === seat.board ? seat : { ...seat, board };
}

export function withAck(seat: Seat, seq: number, shown: readonly number[]): Seat {
  const acked = Math.max(seat.acked, Math.min(seq, seat.played.length));
  return { ...seat, acked, board: withShown(seat.board, shown) };
}

/** Takes back the move that the server refused, and all after it. Any other id changes nothing. */
export function without(seat: Seat, id: number): Seat {
  const refused = seat.played.findIndex((played, at) => at >= seat.acked && played.id === id);
  if (refused < 0) return seat;
  const played = seat.played.slice(0, refused);
  return { ...seat, played, board: replay(seat.board.game, seat.board.known, textOf(played)) };
}

/** The fields that place a command after the first `count` moves. */
export function sequenceAfter(seat: Seat, count: number) {
  return { race: seat.race, seq: count + 1, after: seat.played[count - 1]?.id ?? 0 };
}

/** The requests for every move after the first `count`. */
export function requestsAfter(seat: Seat, count: number): Request[] {
  return seat.played
    .slice(count)
    .map((played, n) => ({ type: "move", ...played, ...sequenceAfter(seat, count + n) }));
}
