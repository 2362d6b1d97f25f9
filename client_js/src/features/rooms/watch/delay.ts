/** The end of a race that is watched late. The server sends its last moves all at once, with the result. */

import type { RaceView, Sample, Standing } from "../../../protocol";
import { type Board, dealt, isWon, play, progress, withKnown } from "../../../rules";
import type { Watched } from "../../../session/snapshots";
import { inRunningOrder } from "../../../session/standings";

type Boards = ReadonlyMap<number, Watched>;

/** Plays those moves out, each at its own time. */
export class Finish {
  /** The stretch of the race clock that had not been seen. */
  readonly from: number;
  readonly to: number;
  private readonly shown = new Map<number, Board>();

  constructor(
    readonly race: RaceView & { ended: number },
    readonly delay: number,
    private readonly seen: Boards,
    public final: Boards,
  ) {
    this.to = race.ended - race.starts;
    this.from = Math.max(this.to - delay, 0);
  }

  /** The race clock as it is shown at the server's time `now`. It runs on past the end. */
  clockAt(now: number): number {
    return this.from + Math.max(now - this.race.ended, 0);
  }

  boardsAt(clock: number): ReadonlyMap<number, Board> {
    for (const [seat, { board: last, moves, times }] of this.final) {
      const board = this.shown.get(seat) ?? this.seen.get(seat)?.board ?? dealt(last.game, last.known);
      // A bot's line is played out past the end of the race, and the result counts all of it.
      const made = times && clock < this.to ? times.findLastIndex((ms) => ms <= clock) + 1 : moves.length;
      const due = moves.slice(board.moves, made);
      this.shown.set(seat, due.length ? due.reduce(play, withKnown(board, last.known)) : board);
    }
    return this.shown;
  }
}

/**
 * The standings as they were at `clock`, to go with delayed boards. The live ones would give away what a
 * board is about to show. A racer whose board is hidden takes their progress from the chart's `sample`.
 */
export function standingsAt(
  clock: number,
  live: readonly Standing[],
  retired: readonly (number | null)[],
  boardOf: (seat: number) => Board | undefined,
  sample: Sample | undefined,
): Standing[] {
  const shown = live.map((racer, seat): Standing => {
    const board = boardOf(seat);
    const won = racer.status === "won" && (board ? isWon(board.position) : racer.ms <= clock);
    const done = won || (retired[seat] ?? Infinity) <= clock;
    if (done) return racer;
    const then = board ? progress(board) : (sample?.progress[seat] ?? 0);
    return { ...racer, status: "racing", progress: then, best_progress: then };
  });
  // Ties are left level, since the live order is not yet on show.
  return inRunningOrder(shown, []);
}
