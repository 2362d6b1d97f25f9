import { expect, test } from "vitest";
import type { Standing } from "../../../protocol";
import { inPlay, nextOrder, SHORTEST_ORDER_MS, START_MS } from "./lineUp";

const racer = (seat: number, place: number, moves = 1, status: Standing["status"] = "racing") => ({
  seat,
  place,
  status,
  board: { moves },
});
const placed = (...places: number[]) => places.map((place, seat) => racer(seat, place));

test("boards follow the standings, and a tie keeps its order", () => {
  const order = nextOrder(undefined, placed(3, 1, 2), 0);
  expect(order.seats).toEqual([1, 2, 0]);
  expect(nextOrder(order, placed(1, 1, 1), 60_000)).toBe(order);
});

test("a lead that changes with every move does not move the boards with every move", () => {
  let order = nextOrder(undefined, placed(1, 2), 0);
  const rests = [];
  for (let move = 1; move < 200; move++) {
    const next = nextOrder(order, move % 2 ? placed(2, 1) : placed(1, 2), move * 300);
    if (next !== order) rests.push(next.since - order.since);
    order = next;
  }
  expect(rests.length).toBeGreaterThan(5);
  expect(Math.min(...rests)).toBeGreaterThanOrEqual(SHORTEST_ORDER_MS);
});

test("a game that is over or hidden has no board, and one that has not begun soon loses it", () => {
  const over = [racer(2, 1, 90, "won"), racer(3, 5, 9, "resigned"), racer(4, 4, 9, "lost")];
  const racers = [racer(0, 2), racer(1, 6, 0), ...over, { ...racer(5, 3), board: undefined }];
  const seatsAt = (clock: number) => inPlay(racers, clock).map(({ seat }) => seat);
  expect(seatsAt(START_MS - 1)).toEqual([0, 1]);
  expect(seatsAt(START_MS)).toEqual([0]);
  expect(inPlay([racer(0, 1, 0), racer(1, 1, 0)], START_MS)).toHaveLength(2);
});
