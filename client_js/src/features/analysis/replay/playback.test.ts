import { expect, test } from "vitest";
import { SLOTS } from "../../../rules";
import { Playback } from "./playback";
import { branched, extended, PACE_MS, unplayed } from "./run";

const drawing = (...times: number[]) =>
  extended(
    unplayed("trigon", SLOTS),
    times.map((ms) => [ms, "D"]),
  );
const race = () => new Playback([drawing(100, 300, 300), drawing(200, 900), drawing()]);

test("a time shows every move made by then", () => {
  const playback = race();
  const movesAt = (ms: number) => {
    playback.seek(ms);
    return playback.moves.value.join(" ");
  };
  expect([-5, 99, 100, 299, 300, 5000].map(movesAt)).toEqual([
    "0 0 0",
    "0 0 0",
    "1 0 0",
    "1 1 0",
    "3 1 0",
    "3 2 0",
  ]);
  expect(playback.ms.value).toBe(900);
});

test("a step is one move, even among moves of the same instant", () => {
  const playback = race();
  playback.seek(450);
  playback.step(-1);
  expect([playback.moves.value, playback.ms.value]).toEqual([[2, 1, 0], 300]);
});

test("play runs at its speed, stops at the end and then starts again", () => {
  const playback = race();
  playback.speed.value = 4;
  playback.toggle();
  playback.advance(50);
  expect([playback.ms.value, playback.playing.value]).toEqual([200, true]);
  playback.advance(500);
  expect([playback.ms.value, playback.playing.value]).toEqual([900, false]);
  playback.toggle();
  expect([playback.frame.value, playback.playing.value]).toEqual([0, true]);
});

test("a branch keeps the times of the moves before it", () => {
  const { steps, boards } = branched(drawing(100, 300, 500), 2, ["U"]);
  expect(steps).toEqual([
    [100, "D"],
    [300, "D"],
    [300 + PACE_MS, "U"],
  ]);
  expect(boards.map(({ position }) => position.waste.length)).toEqual([0, 1, 2, 1]);
});
