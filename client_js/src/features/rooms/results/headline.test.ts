import { expect, test } from "vitest";
import type { Bracket, Occasion, Standing } from "../../../protocol";
import { attemptHeadlineOf, headlineOf } from "./headline";
import { asInBracket } from "./heat";

const racer = (name: string, place: number, more: Partial<Standing>): Standing => ({
  ...{ id: name, name, kind: "person", status: "won", place, foundation: 52, best: 52, down: 0 },
  ...{
    moves: 110,
    finish_moves: 39,
    ms: 60_000,
    progress: 100,
    best_progress: 100,
    removed: false,
    void: false,
    ...more,
  },
});

test("a winner hears their own moves, and the margin over a ghost", () => {
  const [north, ghost] = [racer("north", 1, {}), racer("south", 2, { kind: "ghost", ms: 72_500 })];
  expect(headlineOf([north, ghost], north)).toEqual([
    "You win!",
    "1:00.0 in 71 moves, 12.5 s ahead of south’s ghost.",
  ]);
});

test("a solved deal in second place is not called a win", () => {
  const south = racer("south", 2, { ms: 60_020 });
  expect(headlineOf([racer("north", 1, {}), south], south)).toEqual([
    "Solved, in 2nd place",
    "1:00.0 in 71 moves, 0.020 s behind north.",
  ]);
});

test("an attempt at a round tells only how it went, since others may yet beat it", () => {
  const [north, south] = [
    racer("north", 1, {}),
    racer("south", 2, { status: "resigned", best_progress: 23 }),
  ];
  expect(attemptHeadlineOf([north, south], north)).toEqual(["Solved!", "1:00.0 in 71 moves."]);
  expect(attemptHeadlineOf([north, south], south)).toEqual([
    "Not this time",
    "The game ended 23% of the way through.",
  ]);
});

test("nobody got furthest when the bars are level", () => {
  const level = { status: "resigned", best_progress: 3 } as const;
  const racers = [racer("north", 1, level), racer("south", 2, { ...level, ms: 70_000 })];
  expect(headlineOf(racers, undefined)[0]).toBe("north got there first");
});

test("a void win is told to nobody as a win", () => {
  const [north, south] = [racer("north", 1, { void: true }), racer("south", 2, { status: "resigned" })];
  for (const me of [north, south, undefined])
    expect(headlineOf([north, south], me)[0]).toBe("The result of north does not count");
  expect(attemptHeadlineOf([north], north)[0]).toBe("The result of north does not count");
});

/** North and south are level on nothing in the room. `rows` is what the bracket says of them. */
function heatOf(winner: string | null, ...rows: object[]) {
  const racers = ["north", "south"].map((name) => racer(name, 1, { status: "resigned", best_progress: 0 }));
  const heats = [{ racers: rows.map((row, seat) => ({ seat, name: racers[seat]?.name, ...row })) }];
  const final = { kind: "heat", stage: 1, heat: null } as Occasion;
  return asInBracket(racers, final, { winner, stages: [{ heats }] } as Bracket);
}

test("a final names the bracket's champion, and its no-show is last", () => {
  const racers = heatOf("south", { place: 2, status: "absent" }, { place: 1, through: true });
  expect(racers).toMatchObject([
    { place: 2, absent: true },
    { place: 1, absent: false },
  ]);
  expect(headlineOf(racers, undefined)[0]).toBe("south wins the tournament");
  expect(headlineOf(racers, racers[1])[0]).toBe("You win the tournament!");
});

test("a heat is never a dead heat, since the seeds settle it", () => {
  const racers = heatOf(null, { place: 1, tied: true, through: true }, { place: 2, tied: true });
  expect(headlineOf(racers, undefined)).toEqual([
    "north comes first",
    "Whoever started higher in the standings comes first.",
  ]);
});

test("a heat to which nobody came says so, and such a final goes to the best seed", () => {
  const absent = [1, 2].map((place) => ({ place, status: "absent" }));
  expect(headlineOf(heatOf(null, ...absent), undefined)[0]).toBe("Nobody came");
  expect(headlineOf(heatOf("north", ...absent), undefined)[0]).toBe("north wins the tournament");
});
