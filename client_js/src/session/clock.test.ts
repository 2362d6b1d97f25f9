import { beforeEach, expect, test, vi } from "vitest";
import { Clock } from "./clock";

beforeEach(() => void vi.useFakeTimers());

/** Asks a server whose time is `ahead` of the page's timer. */
function ask(clock: Clock, ahead: number, there: number, back: number) {
  const sent = performance.now();
  vi.advanceTimersByTime(there + back);
  clock.learn(sent, sent + there + ahead);
  return clock.now() - performance.now();
}

test("half the round trip is allowed for", () => {
  expect(ask(new Clock(), 5000, 150, 150)).toBe(5000);
});

test("a slow, lopsided answer does not spoil a good one", () => {
  const clock = new Clock();
  ask(clock, 5000, 10, 10);
  expect(ask(clock, 5000, 10, 2000)).toBe(5000);
});

test("a timer that stood still in a sleeping phone is put right", () => {
  const clock = new Clock();
  ask(clock, 5000, 10, 10);
  expect(ask(clock, 65_000, 100, 100)).toBe(65_000);
});
