import { expect, test } from "vitest";
import type { Moment } from "../../../protocol";
import { nextShot, type Scene, SHORTEST_SHOT_MS, type Shot } from "./camera";
import { EMPTY_STORY } from "./story";

const scene = (clock: number, progress: number[], moments: Moment[] = [], lag = 0): Scene => ({
  racers: progress.map((points, seat) => ({
    seat,
    progress: points,
    status: points === 100 ? "won" : "racing",
    ms: 60_000,
  })),
  story: { ...EMPTY_STORY, moments },
  clock,
  lag,
});
const moment = (kind: Moment["kind"], seat: number, ms: number): Moment => ({
  kind,
  seat,
  ms,
  number: null,
  move: null,
  blame: null,
});
const on = (seat: number): Shot => ({ seat, why: "leading", since: 0 });

test("a restarted board loses the picture to whoever is now furthest on", () => {
  expect(nextShot(on(0), scene(60_000, [0, 30, 45]))).toMatchObject({ seat: 2, why: "leading" });
});

test("two who are neck and neck are never cut between", () => {
  let shot: Shot | null = on(0);
  for (let second = 1; second < 70; second++) {
    shot = nextShot(shot, scene(second * 1000, second % 2 ? [second, second + 2] : [second + 2, second]));
    expect(shot?.seat).toBe(0);
  }
});

test("however wild the race, no shot is shorter than the least", () => {
  let shot = on(0);
  const lengths = [];
  for (let clock = 0; clock < 60_000; clock += 250) {
    const next = nextShot(
      shot,
      scene(
        clock,
        [7, 11, 13].map((pace) => ((clock / 250) * pace) % 99),
      ),
    ) as Shot;
    if (next.seat !== shot.seat) lengths.push(clock - shot.since);
    shot = next;
  }
  expect(lengths.length).toBeGreaterThan(5);
  expect(Math.min(...lengths)).toBeGreaterThanOrEqual(SHORTEST_SHOT_MS);
});

test("a slip is shown while it is news, however late the news comes", () => {
  const slip = [moment("slip", 1, 20_000)];
  expect(nextShot(on(0), scene(21_000, [50, 30], slip))).toMatchObject({ seat: 1, why: "slipped" });
  expect(nextShot(on(1), scene(51_000, [50, 30], slip))).toMatchObject({ seat: 0 });
  expect(nextShot(on(0), scene(51_000, [50, 30], slip, 30_000))).toMatchObject({ seat: 1, why: "slipped" });
});

test("a slip is not shown once its racer has restarted, even if word of it comes after that", () => {
  const moments = [moment("restart", 1, 30_000), moment("slip", 1, 20_000)];
  expect(nextShot(on(0), scene(51_000, [50, 10], moments, 30_000))?.seat).toBe(0);
});

test("a finish comes before a slip, unless that game is lost", () => {
  const slip = moment("slip", 1, 59_000);
  expect(nextShot(on(1), scene(60_000, [85, 30], [slip]))).toMatchObject({ seat: 0, why: "finishing" });
  expect(nextShot(on(0), scene(60_000, [85, 30], [moment("slip", 0, 1000), slip]))?.seat).toBe(1);
});

test("a win is shown, and then the race for second place", () => {
  expect(nextShot(on(1), scene(61_000, [100, 90]))).toMatchObject({ seat: 0, why: "won" });
  expect(nextShot(on(0), scene(70_000, [100, 40]))).toMatchObject({ seat: 1 });
});

test("with no board to show there is no shot", () => {
  expect(nextShot(on(0), scene(1000, []))).toBeNull();
});
