import { expect, test } from "vitest";
import { SLOTS } from "../../../rules";
import { extended, unplayed } from "../replay/run";
import { leadsOver, longestPauses, takenBack, turningPoint, wastedPasses } from "./analysis";

/** The Ace of clubs is the first card of the stock. */
const CARDS = SLOTS.map((slot) => (slot + 24) % 52);
const BANK = "D AC:W>F";
const draws = (count: number) => "D ".repeat(count).trim();

/** A move takes a second, or as many as follow its `@`. */
function run(line: string, game: "trigon" | "thoughtful" = "trigon") {
  let ms = 0;
  const steps = line.split(" ").map((word) => {
    const [move = "", seconds = 1] = word.split("@");
    ms += Number(seconds) * 1000;
    return [ms, move] as const;
  });
  return extended(unplayed(game, CARDS), steps);
}

test("the three longest pauses open the position that was stared at", () => {
  expect(longestPauses(run("D@4 D D@9 D@2 D@0"), 16_000).map(({ from, ms }) => [from, ms])).toEqual([
    [2, 9000],
    [0, 4000],
    [3, 2000],
  ]);
  expect(longestPauses(run("D@0"), 0)).toEqual([]);
});

test("the wait before a resignation is a pause", () => {
  expect(longestPauses(run("D D"), 62_000)[0]).toEqual({ from: 2, moves: 0, ms: 60_000 });
});

test("an undo costs the move and itself, and one detour inside another counts once", () => {
  expect(takenBack(run("D D@3 U D"))).toEqual([{ from: 1, moves: 2, ms: 4000 }]);
  expect(takenBack(run("D D D U D U U D"))).toEqual([{ from: 1, moves: 6, ms: 6000 }]);
});

test("a restart costs all that stood before it", () => {
  expect(takenBack(run("D U D D R D"))).toEqual([
    { from: 0, moves: 2, ms: 2000 },
    { from: 2, moves: 3, ms: 3000 },
  ]);
});

test("a pass is wasted only once it is back where it began with nothing played", () => {
  expect(wastedPasses(run(draws(24)))).toEqual([]);
  expect(wastedPasses(run(`${BANK} ${draws(50)}`)).map(({ from, moves }) => [from, moves])).toEqual([
    [2, 24],
    [26, 24],
  ]);
  expect(wastedPasses(run(draws(10), "thoughtful"))).toEqual([{ from: 0, moves: 9, ms: 9000 }]);
});

test("a pass that a restart took back was still wasted", () => {
  expect(wastedPasses(run(`${draws(30)} R D`))).toEqual([{ from: 0, moves: 25, ms: 25_000 }]);
});

test("the lead follows both games, and turns where its deepest fall began", () => {
  const leads = leadsOver(run(`${BANK} D@3 R@2 D`), run("D@3 AC:W>F@3"));
  expect(leads.map(({ ms, moves, points }) => [ms / 1000, moves, Math.sign(points)])).toEqual([
    [0, 0, 0],
    [1, 1, 0],
    [2, 2, 1],
    [3, 2, 1],
    [5, 3, 1],
    [6, 3, 0],
    [7, 4, -1],
    [8, 5, -1],
  ]);
  expect(leads[turningPoint(leads)]?.ms).toBe(5000);
});
