/** The end of a race that is watched late. The server sends its last moves all at once, with the result. */

import type { RaceView } from "../../../protocol";
import { type Board, dealt, play, withKnown } from "../../../rules";
import type { Watched } from "../../../session/snapshots";

export const DELAY_MS = 30_000;

type Boards = ReadonlyMap<number, Watched>;

/** Plays those moves out evenly, so that each win comes at its own time. */
export class Finish {
  /** The stretch of the race clock that had not been seen. */
  readonly from: number;
  readonly to: number;
  private readonly shown = new Map<number, Board>();

  constructor(
    readonly race: RaceView & { ended: number },
    private readonly seen: Boards,
    public final: Boards,
  ) {
    this.to = race.ended - race.starts;
    this.from = Math.max(this.to - DELAY_MS, 0);
  }

  /** The race clock as it is shown at the server's time `now`. It runs on past the end. */
  clockAt(now: number): number {
    return this.from + Math.max(now - this.race.ended, 0);
  }

  boardsAt(clock: number): ReadonlyMap<number, Board> {
    for (const [seat, { board: last, moves }] of this.final) {
      // A board that was withheld until the end would have a whole game to get through.
      if (this.from > 0 && this.seen.size > 0 && !this.seen.has(seat)) continue;
      const first = this.seen.get(seat)?.board ?? dealt(last.game, last.known);
      const racer = this.race.racers[seat];
      const until = racer?.status === "won" ? Math.min(racer.ms, this.to) : this.to;
      const share = clock >= until ? 1 : (clock - this.from) / (until - this.from);
      const board = this.shown.get(seat) ?? first;
      const due = moves.slice(board.moves, Math.floor(first.moves + share * (moves.length - first.moves)));
      this.shown.set(seat, due.length ? due.reduce(play, withKnown(board, last.known)) : board);
    }
    return this.shown;
  }
}
