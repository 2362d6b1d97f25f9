import type { Sample, Standing } from "../../../protocol";
import { type Board, isWon, progress } from "../../../rules";
import { inRunningOrder } from "../../../session/standings";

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
    const charted = won ? 100 : (sample?.progress[seat] ?? 0);
    return {
      ...racer,
      status: done ? racer.status : "racing",
      progress: board ? progress(board) : charted,
    };
  });
  // Ties are left level, since the live order is not yet on show.
  return inRunningOrder(shown, []);
}
