import { expect, test } from "vitest";
import type { RaceView } from "../../../protocol";
import { replay } from "../../../rules";
import { Finish } from "./finish";

const CARDS = Array.from({ length: 52 }, (_, slot) => slot);

/** Boards by seat, after so many draws. */
const boards = (...counts: number[]) =>
  new Map(
    counts.map((count, seat) => {
      const moves = Array<string>(count).fill("D");
      return [seat, { moves, board: replay("trigon", CARDS, moves) }];
    }),
  );

const race = (length: number, ...racers: { status: string; ms: number }[]) =>
  ({ starts: 1000, ended: 1000 + length, racers }) as RaceView & { ended: number };

const shown = (finish: Finish, sinceEnd: number) =>
  [...finish.boardsAt(finish.clockAt(finish.race.ended + sinceEnd)).values()].map(({ moves }) => moves);

test("the last 30 seconds are played out, and a win comes at its own time", () => {
  const ended = race(100_000, { status: "won", ms: 80_000 }, { status: "unfinished", ms: 0 });
  const finish = new Finish(ended, boards(10, 20), boards(20, 50));
  expect(shown(finish, 0)).toEqual([10, 20]);
  expect(shown(finish, 9_999)).toEqual([19, 29]);
  expect(shown(finish, 10_000)).toEqual([20, 30]);
  expect(shown(finish, 30_000)).toEqual([20, 50]);
});

test("a race that was over before its boards appeared is shown from the deal, without the wait", () => {
  const finish = new Finish(race(8000, { status: "won", ms: 8000 }), boards(), boards(8));
  expect([0, 4000, 8000].map((ms) => shown(finish, ms)[0])).toEqual([0, 4, 8]);
});

test("a board that was withheld all race stays so", () => {
  const ended = race(100_000, { status: "unfinished", ms: 0 }, { status: "won", ms: 90_000 });
  expect(shown(new Finish(ended, boards(10), boards(10, 90)), 30_000)).toEqual([10]);
});
