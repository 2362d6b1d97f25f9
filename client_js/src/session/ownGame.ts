/** Carries a racer's moves to the server, through broken connections and reloads. */

import { signal } from "@preact/signals";
import type { Failure, OwnBoard, Request } from "../protocol";
import { type GameId, NOTHING_KNOWN } from "../rules";
import { newId, refusalText } from "./refusals";
import * as seats from "./seat";
import { withCards } from "./snapshots";

/** Saves the moves that are not yet acked, so that they survive a reload. */
export interface MoveStore {
  read(): seats.SavedMoves | null;
  write(saved: seats.SavedMoves | null): void;
}

const isAcked = (seat: seats.Seat | null): boolean => !seat || seat.acked === seat.played.length;

/** The racer's own board. It shows a move at once, and resends it until the server acks it. */
export class OwnGame {
  readonly seat = signal<seats.Seat | null>(null);
  /** A new object for each move that the server turned down. */
  readonly refusal = signal<{ text: string } | undefined>(undefined);
  /** The id of a request to play the game out, until it is answered. */
  readonly finishing = signal<number | null>(null);

  /** Whether this socket has brought a snapshot. Until it does, moves only queue. */
  private synced = false;
  /** Cards sent before the move that shows them. They stay out of the board until then. */
  private ahead = NOTHING_KNOWN;
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly send: (request: Request) => void,
    private readonly store: MoveStore,
  ) {
    this.seat.subscribe((seat) => {
      if (isAcked(seat)) for (const then of this.waiting.splice(0)) then();
    });
  }

  play(move: string): void {
    const before = this.seat.peek();
    if (!before) return;
    const seat = seats.withFaces(seats.withMove(before, move), this.ahead);
    this.update(seat);
    if (this.synced) this.sendAfter(seat, before.played.length);
  }

  finish(): void {
    if (this.finishing.peek() !== null) return;
    this.finishing.value = newId();
    this.sendFinish();
  }

  /** Calls `then` once no move is waiting for the server, which may be now. */
  whenStored(then: () => void): void {
    if (isAcked(this.seat.peek())) then();
    else this.waiting.push(then);
  }

  reconnected(): void {
    this.synced = false;
  }

  /** Resets the game unless it belongs to `race`. */
  expect(race: string | undefined): void {
    if (this.seat.peek()?.race === race) return;
    this.seat.value = this.finishing.value = null;
    this.refusal.value = undefined;
    this.ahead = NOTHING_KNOWN;
  }

  sync(game: GameId, snapshot: OwnBoard): void {
    const before = this.seat.peek();
    const seat = seats.reconciled(game, snapshot, before ? seats.savedOf(before) : this.store.read());
    this.update(seat);
    this.synced = true;
    this.sendAfter(seat, seat.acked);
    // Any other length means that the game was played out, or is no longer the one we asked about.
    if (seat.played.length === before?.played.length) this.sendFinish();
    else this.finishing.value = null;
  }

  ack(seq: number, shown: readonly number[]): void {
    const seat = this.seat.peek();
    if (seat) this.update(seats.withAck(seat, seq, shown));
  }

  learn(cards: readonly number[]): void {
    this.ahead = withCards(this.ahead, cards);
    const seat = this.seat.peek();
    if (seat) this.update(seats.withFaces(seat, this.ahead));
  }

  refuse(id: number, failure: Failure): void {
    const before = this.seat.peek();
    // The snapshot that comes with `out_of_step` has already corrected the board.
    if (!before || failure.code === "out_of_step") return;
    const seat = seats.without(before, id);
    if (seat === before && id !== this.finishing.peek()) return;
    this.update(seat);
    this.finishing.value = null;
    this.refusal.value = { text: refusalText(failure) };
  }

  private sendAfter(seat: seats.Seat, count: number): void {
    for (const request of seats.requestsAfter(seat, count)) this.send(request);
  }

  private sendFinish(): void {
    const [seat, id] = [this.seat.peek(), this.finishing.peek()];
    if (seat && id !== null && this.synced) {
      this.send({ type: "finish", id, ...seats.sequenceAfter(seat, seat.played.length) });
    }
  }

  private update(seat: seats.Seat): void {
    this.seat.value = seat;
    this.store.write(isAcked(seat) ? null : seats.savedOf(seat));
  }
}
