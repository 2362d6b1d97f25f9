import { expect, test } from "vitest";
import { play, replay, SLOTS } from "../rules";
import { chanceWords, hintWords, news } from "./words";

test.each([
  ["AC:1>F", "Move undone. The Ace of clubs is back on pile 1."],
  ["AH:2>F AH:F>F2", "Move undone. The Ace of hearts is back on foundation 1."],
  ["D D", "Draw undone. waste: 8 of clubs."],
])("an undo after %s names the card and its place", (moves, words) => {
  const before = replay("trigon", SLOTS, moves.split(" "));
  expect(news(play(before, "U"), before)).toBe(words);
});

test("a chance never rounds to always or never", () => {
  expect([2, 12, 80, 97].map(chanceWords)).toEqual([
    "2 times in 100",
    "1 time in 10",
    "8 times in 10",
    "97 times in 100",
  ]);
});

test("a hint gives its reason, and says when it relies on an unseen card", () => {
  const reason = { kind: "reach", card: "KH", unseen: true } as const;
  expect(hintWords({ verdict: "winnable", move: "D", reason }, true)).toBe(
    "Hint: Draw. It brings you to the King of hearts. This relies on a card that you cannot see.",
  );
});
