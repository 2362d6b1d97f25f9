/** One room, followed as a member or a spectator: all that its pages show, kept up to date. */

import { batch, computed, signal } from "@preact/signals";
import {
  ACK,
  AHEAD,
  type Asking,
  type ChatLine,
  type Commentary,
  DIFF,
  type Diff,
  type Failure,
  type Message,
  PROGRESS,
  type Reply,
  type RequestType,
  type RoomView,
  type Standing,
  type Stuck,
  TOTALS,
  type WatchedBoard,
} from "../protocol";
import { type Board, progress, totals } from "../rules";
import { type MoveStore, OwnGame } from "./ownGame";
import { interrupted, newId, refusalText } from "./refusals";
import { textOf } from "./seat";
import type { Session, Subscriber } from "./session";
import { boardChecksum, stepped, type Watched, watchedFrom } from "./snapshots";
import { inRunningOrder, withTotals } from "./standings";

export type Target = { type: "join" | "watch"; room: string } | { type: "watch"; key: string };

const CHAT_KEPT = 100;
const RETRY_MS = 1500;
/** Our own move reaches the standings a little late, so that the cards have the first frames. */
const COUNT_LATE_MS = 60;

export class Subscription implements Subscriber {
  readonly room = signal<RoomView | null>(null);
  /** Null until the server has let us in. A watch-only key does not learn the code. */
  readonly invite = signal<{ code: string | null; key: string } | null>(null);
  /** Why the subscription is over. */
  readonly ended = signal<Failure | null>(null);
  /** By seat. Fresher than the room's own list, and until the race ends, placed by progress. */
  readonly racers = signal<readonly Standing[]>([]);
  readonly watched = signal<ReadonlyMap<number, Watched>>(new Map());
  readonly chat = signal<readonly ChatLine[]>([]);
  /** The server's latest notice that our board is out of moves. */
  readonly stuck = signal<Stuck | null>(null);
  readonly ownGame: OwnGame;
  /** The deal's commitment as first received. A later one could have been forged to match another deal. */
  commitment: string | null = null;

  readonly me = computed(() => this.room.value?.members.find(({ id }) => id === this.memberId()));
  readonly hosting = computed(() => !!this.me.value && this.me.value.id === this.room.value?.host);
  /** Our seat in the room's race, or -1. */
  readonly seat = computed(
    () => this.room.value?.race?.racers.findIndex(({ id }) => id === this.memberId()) ?? -1,
  );

  /** Called with each push, once commentary has been asked for. */
  onCommentary: ((push: Commentary) => void) | undefined;

  private readonly tab = `${newId()}-${newId()}`;
  private readonly unanswered = new Set<(error: Error) => void>();
  private release = () => {};
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly session: Session,
    readonly target: Target,
    store: MoveStore,
  ) {
    this.ownGame = new OwnGame((request) => session.send(request), store);
    this.ownGame.seat.subscribe((seat) => seat && setTimeout(() => this.countOwn(), COUNT_LATE_MS));
  }

  start(): void {
    const { target } = this;
    this.release = this.session.subscribe(this, "room" in target ? target.room : target.key);
  }

  /** Stops listening. The seat stays ours. */
  stop(): void {
    clearTimeout(this.retry);
    this.release();
    for (const reject of this.unanswered) reject(interrupted());
  }

  /** As `Session.request`, but it waits for our moves' acks, and is dropped if we leave the room. */
  request<Type extends RequestType>(type: Type, ...[fields]: Asking<Type>): Promise<Reply<Type>> {
    let abandon: (error: Error) => void;
    return new Promise<Reply<Type>>((resolve, reject) => {
      abandon = reject;
      this.unanswered.add(abandon);
      this.ownGame.whenStored(() => this.session.ask(type, fields, { resolve, reject }, "room"));
    }).finally(() => this.unanswered.delete(abandon));
  }

  enter(): void {
    clearTimeout(this.retry);
    this.ownGame.reconnected();
    const { type, ...address } = this.target;
    const seatClaim = type === "join" && { tab: this.tab, resume: this.invite.peek() !== null };
    this.session.ask(
      type,
      { ...address, ...seatClaim, have: this.have() },
      {
        resolve: ({ code, key }) => {
          this.invite.value = { code, key };
        },
        reject: ({ code, message }) => this.retryAfterFault(code) || this.end({ code, text: message }),
      },
    );
  }

  receive(message: Message): void {
    batch(() => {
      if (!Array.isArray(message)) this.receiveNamed(message);
      else if (message[0] === ACK) this.ownGame.ack(message[1], message.slice(2));
      else if (message[0] === AHEAD) this.ownGame.learn(message.slice(1));
      else if (message[0] === TOTALS) this.receiveTotals(message.slice(1));
      else if (message[0] === PROGRESS) this.receiveProgress(message.slice(1));
      else if (message[0] === DIFF) this.receiveDiff(message);
    });
  }

  private receiveNamed(message: Exclude<Message, unknown[]>): void {
    const race = this.room.peek()?.race;
    if (message.type === "room") this.receiveRoom(message);
    else if (message.type === "removed") this.end({ code: message.code, text: refusalText(message) });
    else if (message.type === "error")
      this.retryAfterFault(message.code) || this.ownGame.refuse(message.id, message);
    else if (message.type === "chat") this.receiveChat(message);
    else if (!("race" in message) || message.race !== race?.id) return;
    else if (message.type === "commentary") this.onCommentary?.(message);
    else if (message.type === "stuck") this.stuck.value = message;
    else if (message.type === "board") this.ownGame.sync(race.settings.game, message);
    else this.watch(message.seat, watchedFrom(race.settings.game, message, this.knownMoves(message)));
  }

  private receiveRoom(room: RoomView): void {
    if (room.race?.id !== this.room.peek()?.race?.id) {
      this.watched.value = new Map();
      this.stuck.value = null;
      this.racers.value = [];
      this.commitment = room.race?.commitment ?? null;
    }
    this.room.value = room;
    const racers = room.race?.racers ?? [];
    this.racers.value = room.race?.ended ? racers : inRunningOrder(racers, this.racers.peek());
    this.ownGame.expect(room.race?.id);
    this.countOwn();
  }

  private receiveChat(line: ChatLine): void {
    const lines = this.chat.peek();
    if (line.n > (lines.at(-1)?.n ?? -1)) this.chat.value = [...lines.slice(1 - CHAT_KEPT), line];
  }

  private receiveTotals(numbers: number[]): void {
    for (let at = 0; at < numbers.length; at += 4) {
      const [seat = 0, foundation = 0, down = 0, moves = 0] = numbers.slice(at, at + 4);
      this.countRival(seat, { foundation, down, moves });
    }
  }

  private receiveProgress(numbers: number[]): void {
    for (let at = 0; at < numbers.length; at += 2) {
      this.countRival(numbers[at] ?? 0, { progress: numbers[at + 1] ?? 0 });
    }
  }

  private countRival(seat: number, counts: Partial<Standing>): void {
    if (seat !== this.ownGame.seat.peek()?.index)
      this.racers.value = withTotals(this.racers.peek(), seat, counts);
  }

  private receiveDiff([, ...steps]: Diff): void {
    for (const [seat, move, ...shown] of steps) {
      const before = this.watched.peek().get(seat);
      if (before) this.watch(seat, stepped(before, move, shown));
    }
  }

  private watch(seat: number, watched: Watched): void {
    this.watched.value = new Map(this.watched.peek()).set(seat, watched);
    // A delayed board is behind the totals.
    if (watched.board.moves > (this.racers.peek()[seat]?.moves ?? 0)) this.count(seat, watched.board);
  }

  /** Our own totals follow our own board, ahead of the server, for as long as they can still change. */
  private countOwn(): void {
    const seat = this.ownGame.seat.peek();
    if (seat && this.racers.peek()[seat.index]?.status === "racing") this.count(seat.index, seat.board);
  }

  private count(seat: number, board: Board): void {
    this.racers.value = withTotals(this.racers.peek(), seat, { ...totals(board), progress: progress(board) });
  }

  private have() {
    const race = this.room.peek()?.race?.id;
    const own = this.ownGame.seat.peek();
    const knownMoves = new Map([...this.watched.peek()].map(([seat, { moves }]) => [seat, moves]));
    if (own) knownMoves.set(own.index, textOf(own.played.slice(0, own.acked)));
    return race === undefined
      ? null
      : { race, boards: [...knownMoves].map(([seat, moves]) => boardChecksum(seat, moves)) };
  }

  /** The moves that `have` named for the snapshot's seat. */
  private knownMoves({ seat }: WatchedBoard): readonly string[] {
    const own = this.ownGame.seat.peek();
    return own?.index === seat ? textOf(own.played) : (this.watched.peek().get(seat)?.moves ?? []);
  }

  private memberId(): string | undefined {
    return this.target.type === "join" ? this.session.player.value?.id : undefined;
  }

  /** Schedules a reconnection after a server fault, which rejects no move. False for any other error. */
  private retryAfterFault(code: string): boolean {
    if (code !== "unavailable" && code !== "internal") return false;
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.session.reopen(), RETRY_MS);
    return true;
  }

  private end(failure: Failure): void {
    this.ended.value = failure;
    this.stop();
  }
}
