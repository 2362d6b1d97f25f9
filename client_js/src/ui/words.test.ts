import { expect, test, vi } from "vitest";
import { ordinal, placeAmong, raceDate, raceTime, rankAmong, tieBreak } from "./words";

test("a time is never rounded up", () => {
  expect([0, 59_999, 187_450, 3_787_000].map(raceTime)).toEqual(["0:00.0", "0:59.9", "3:07.4", "1:03:07.0"]);
});

test("places", () => {
  expect([1, 2, 3, 4, 11, 13, 21, 112].map(ordinal).join(" ")).toBe("1st 2nd 3rd 4th 11th 13th 21st 112th");
});

test("someone who is alone has no place", () => {
  expect([rankAmong(1, 1), rankAmong(1, 2)]).toEqual([null, "1st of 2"]);
});

test("a shared place is called a tie, and only by those who share it", () => {
  expect(placeAmong(1, [1, 1])).toBe("1st of 2 (tied)");
  expect([1, 2].map((place) => placeAmong(place, [1, 2, 2]))).toEqual(["1st of 3", "2nd of 3 (tied)"]);
  expect(placeAmong(1, [1])).toBeNull();
});

test("a time is told only where it breaks a tie, and as finely as that needs", () => {
  const game = (best_progress: number, ms: number) => ({ status: "resigned", best: 0, best_progress, ms });
  const games = [game(60, 9000), game(40, 1210), game(40, 1250), game(40, 5000), game(0, 0), game(0, 0)];
  const told = games.map((each) => tieBreak(each, games)?.replace("reached at ", ""));
  expect(told).toEqual([undefined, "0:01.210", "0:01.250", "0:05.0", undefined, undefined]);
});

test.each(["Pacific/Auckland", "America/Los_Angeles"])("a daily deal has its own day in %s", (zone) => {
  vi.stubEnv("TZ", zone);
  const ends = Date.UTC(2020, 11, 26);
  expect(raceDate({ kind: "daily", day: "2020-12-25", ends }, ends - 60_000)).toMatch(/\b25\b/);
  vi.unstubAllEnvs();
});
