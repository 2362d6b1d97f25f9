/** The running order of a race. It goes by progress, whereas final places go by cards home. */

import type { Standing } from "../protocol";

/** `racers`, with new counts for one seat. */
export function withTotals(
  racers: readonly Standing[],
  seat: number,
  counts: Partial<Standing>,
): readonly Standing[] {
  const racer = racers[seat];
  if (!racer) return racers;
  const all = racers.with(seat, { ...racer, ...counts });
  return all[seat]?.progress === racer.progress ? all : inRunningOrder(all, racers);
}

/** Winners by time, then those still playing, those who are out, and the removed, as the results will place them. */
export function inRunningOrder(racers: readonly Standing[], before: readonly Standing[]): Standing[] {
  const keys = racers.map(({ status, best, ms, progress, removed }, seat) =>
    // Ties keep their previous order.
    status === "racing"
      ? [1, -progress, progress && (before[seat]?.place ?? 1)]
      : [status === "won" ? 0 : removed ? 3 : 2, -best, ms],
  );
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
