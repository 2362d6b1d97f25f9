/** Where the racers' markers lie on the one track. */

import type { Standing } from "../../../protocol";

interface Marker {
  /** From 0 at the near end of the track to 1 at the finish. */
  readonly along: number;
  readonly lane: number;
}

/** More racers than this get smaller markers, in a third lane. */
const SMALL_FIELD = 6;

/**
 * The markers by seat. One that would cover another takes a free lane, or else falls in behind, so that every racer
 * shows and none seems ahead of a better-placed one.
 */
export function markersOf(racers: readonly Pick<Standing, "place" | "progress">[]) {
  const [lanes, gap] = racers.length > SMALL_FIELD ? [3, 0.07] : [Math.min(racers.length, 2), 0.11];
  /** How far along each lane is still free. */
  const free = Array<number>(lanes).fill(1);
  const markers: Marker[] = [];
  const order = [...racers.entries()].sort(([, a], [, b]) => a.place - b.place);
  for (const [ahead, [seat, { progress }]] of order.entries()) {
    // As on a starting grid, a racer leaves room for the rows behind.
    const start = Math.floor((racers.length - 1 - ahead) / lanes) * gap;
    const along = Math.min(start + ((1 - start) * progress) / 100, Math.max(...free));
    // Each seat has a lane that it prefers, so that markers seldom change lanes.
    const lane = (free[seat % lanes] ?? 0) >= along ? seat % lanes : free.findIndex((end) => end >= along);
    free[lane] = along - gap;
    markers[seat] = { along, lane };
  }
  return { lanes, gap, markers };
}
