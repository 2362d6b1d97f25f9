import { expect, test } from "vitest";
import { play, replay, SLOTS } from "../rules";
import { news } from "./words";

test.each([
  ["AC:1>F", "Move undone. The Ace of clubs is back on pile 1."],
  ["AH:2>F AH:F>F2", "Move undone. The Ace of hearts is back on foundation 1."],
  ["D D", "Draw undone. waste: 8 of clubs."],
])("an undo after %s names the card and its place", (moves, words) => {
  const before = replay("trigon", SLOTS, moves.split(" "));
  expect(news(play(before, "U"), before)).toBe(words);
});
