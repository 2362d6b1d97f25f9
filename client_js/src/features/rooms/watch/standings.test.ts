import { expect, test } from "vitest";
import type { Standing } from "../../../protocol";
import { replay } from "../../../rules";
import { standingsAt } from "./delay";

const CARDS = Array.from({ length: 52 }, (_, slot) => slot);
const DEALT = replay("trigon", CARDS, []);

test("a resignation, a win and a hidden bot's progress all wait for the boards' clock", () => {
  const live = [
    { status: "resigned", progress: 0, best: 0, ms: 0 },
    { status: "won", progress: 100, best: 52, ms: 40_000 },
    { status: "won", progress: 100, best: 52, ms: 25_000 },
  ] as Standing[];
  const at = (clock: number) =>
    standingsAt(clock, live, [20_000, null, null], (seat) => (seat < 2 ? DEALT : undefined), {
      ms: clock,
      progress: [0, 0, 60],
    }).map(({ status, progress }) => `${status} ${progress}`);
  expect(at(19_999)).toEqual(["racing 0", "racing 0", "racing 60"]);
  expect(at(20_000)).toEqual(["resigned 0", "racing 0", "racing 60"]);
  expect(at(25_000)).toEqual(["resigned 0", "racing 0", "won 100"]);
});
