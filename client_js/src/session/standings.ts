/** The running order of a race. It goes by each racer's bar, which shows their best once their game is over. */

import type { Standing } from "../protocol";

/** `racers`, with new counts for one seat. */
export function withTotals(
  racers: readonly Standing[],
  seat: number,
  counts: Partial<Standing>,
): readonly Standing[] {
  const racer = racers[seat];
  if (!racer) return racers;
  const now = { ...racer, ...counts };
  if (now.best_progress !== null) {
    now.best_progress = Math.max(now.best_progress, now.progress);
    if (now.status !== "racing") now.progress = now.best_progress;
  }
  const all = racers.with(seat, now);
  return now.progress === racer.progress ? all : inRunningOrder(all, racers);
}

/** By progress and then by who got there first, with the removed last, as the results will place them. */
export function inRunningOrder(racers: readonly Standing[], before: readonly Standing[]): Standing[] {
  const keys = racers.map(({ status, ms, progress, removed }, seat) => [
    Number(removed),
    -progress,
    // Among those still playing, ties keep their previous order.
    ...(status !== "racing" ? [0, ms] : progress ? [1, before[seat]?.place ?? 1] : [0, 0]),
  ]);
  return racers.map((racer, seat) => ({
    ...racer,
    place: 1 + keys.filter((key) => precedes(key, keys[seat] ?? [])).length,
  }));
}

function precedes(one: number[], other: number[]): boolean {
  return (one.map((part, at) => part - (other[at] ?? 0)).find(Boolean) ?? 0) < 0;
}

/** Racers with their seats, best first. */
export function ranked(racers: readonly Standing[]): (Standing & { seat: number })[] {
  return racers.map((racer, seat) => ({ ...racer, seat })).sort((one, other) => one.place - other.place);
}

/** The seat that is ahead of all its rivals, if there is one. */
export function leaderOf(racers: readonly Standing[]): number | null {
  const [first, second] = ranked(racers);
  return first && second && first.place < second.place && first.progress > 0 ? first.seat : null;
}
