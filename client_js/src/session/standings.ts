/** Standings between two of the server's `room` messages, ranked as the server ranks them. */

import type { Standing } from "../protocol";
import type { Totals } from "../rules";

/** `racers`, with new totals for one seat `elapsed` into the race. */
export function withTotals(
  racers: readonly Standing[],
  seat: number,
  totals: Totals,
  elapsed: number,
): readonly Standing[] {
  const racer = racers[seat];
  if (!racer) return racers;
  const record = totals.foundation > racer.best && { best: totals.foundation, ms: elapsed };
  const all = racers.with(seat, { ...racer, ...totals, ...record });
  return record
    ? all.map((one) => ({ ...one, place: 1 + all.filter((rival) => isAhead(rival, one)).length }))
    : all;
}

const isAhead = (one: Standing, other: Standing): boolean =>
  one.best > other.best || (one.best === other.best && one.ms < other.ms);

/** Racers with their seats, best first. */
export function ranked(racers: readonly Standing[]): (Standing & { seat: number })[] {
  return racers.map((racer, seat) => ({ ...racer, seat })).sort((one, other) => one.place - other.place);
}

/** The seat that is ahead of all its rivals, if there is one. */
export function leaderOf(racers: readonly Standing[]): number | null {
  const [first, second] = ranked(racers);
  return first && second && first.place < second.place ? first.seat : null;
}
