import { expect, test } from "vitest";
import type { RaceView } from "../../../protocol";
import { replay } from "../../../rules";
import { Finish } from "./delay";

const CARDS = Array.from({ length: 52 }, (_, slot) => slot);

/** Boards by seat, each with a draw at each of its times. */
const boards = (...seats: number[][]) =>
  new Map(
    seats.map((times, seat) => {
      const moves = times.map(() => "D");
      return [seat, { moves, times, board: replay("trigon", CARDS, moves) }];
    }),
  );

const race = (length: number) => ({ starts: 1000, ended: 1000 + length }) as RaceView & { ended: number };

const shown = (finish: Finish, sinceEnd: number) =>
  [...finish.boardsAt(finish.clockAt(finish.race.ended + sinceEnd)).values()].map(({ moves }) => moves);

test("the last 30 seconds are played out, each move at its own time", () => {
  const final = boards([5000, 71_000, 71_500, 80_000], [99_000]);
  const finish = new Finish(race(100_000), 30_000, boards([5000], []), final);
  expect(shown(finish, 999)).toEqual([1, 0]);
  expect(shown(finish, 1500)).toEqual([3, 0]);
  expect(shown(finish, 28_999)).toEqual([4, 0]);
  expect(shown(finish, 29_000)).toEqual([4, 1]);
});

test("a race that was over before its boards started is shown from the deal, without the wait", () => {
  const finish = new Finish(race(8000), 30_000, boards([]), boards([1000, 2000, 8000]));
  expect([0, 4000, 8000].map((ms) => shown(finish, ms)[0])).toEqual([0, 2, 3]);
});

test("a bot's board, hidden until the end, joins at the same moment and ends on its result", () => {
  const finish = new Finish(race(100_000), 30_000, boards([]), boards([], [1000, 75_000, 120_000]));
  expect([0, 29_000, 30_000].map((ms) => shown(finish, ms)[1])).toEqual([1, 2, 3]);
});
