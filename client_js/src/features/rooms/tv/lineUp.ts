/** Whose boards the TV shows, and in what order. */

import type { Standing } from "../../../protocol";

type Placed = { seat: number; place: number };
type Entrant = Placed & Pick<Standing, "status"> & { board: { moves: number } | undefined };

export interface Order {
  /** Best first. */
  seats: readonly number[];
  /** When it last changed, on the race clock. */
  since: number;
}

export const SHORTEST_ORDER_MS = 5000;
/** Time to look at the deal, so that the first move of the race does not take every other board away. */
export const START_MS = 15_000;

/** The racers whose boards are worth watching. A game that is over is not, nor one that has not begun while others have. */
export function inPlay<Racer extends Entrant>(racers: readonly Racer[], clock: number): Racer[] {
  const playing = racers.filter(({ status, board }) => status === "racing" && board);
  const begun = playing.filter(({ board }) => board?.moves);
  return clock >= START_MS && begun.length ? begun : playing;
}

/** The order that follows `order`. It is that of the standings, but it rests after each change. */
export function nextOrder(order: Order | undefined, racers: readonly Placed[], clock: number): Order {
  if (order && Math.abs(clock - order.since) < SHORTEST_ORDER_MS) return order;
  const before = ({ seat }: Placed) => order?.seats.indexOf(seat) ?? seat;
  const seats = racers
    .toSorted((one, other) => one.place - other.place || before(one) - before(other))
    .map(({ seat }) => seat);
  return order && seats.join() === order.seats.join() ? order : { seats, since: clock };
}
