import { expect, test } from "vitest";
import type { Outlook } from "../../../protocol";
import { EMPTY_STORY, verdictInReplay, verdictOn } from "./story";

const after = (verdict: Outlook["verdict"], moves: string[]) =>
  verdictOn(
    { ...EMPTY_STORY, outlooks: [{ seat: 0, moves: 1, ms: 0, verdict, left: null, blame: null }] },
    0,
    moves,
  )?.verdict;

test("a win is shown only under the position that it was found for", () => {
  expect(after("winnable", [])).toBeUndefined();
  expect(after("winnable", ["D"])).toBe("winnable");
  expect(after("winnable", ["D", "AC:W>F"])).toBeUndefined();
});

test("a lost game stays lost until the racer goes back", () => {
  expect(after("unwinnable", ["D", "AC:W>F"])).toBe("unwinnable");
  expect(after("unwinnable", ["D", "U", "D"])).toBeUndefined();
  expect(after("unwinnable", ["D", "R"])).toBeUndefined();
});

test("a replay calls a board winnable if it led on to a winnable one without going back", () => {
  const outlook: Outlook = { seat: 0, moves: 3, ms: 0, verdict: "winnable", left: 90, blame: null };
  const verdicts = (moves: string[]) =>
    [1, 2, 3, 4].map((shown) => verdictInReplay({ ...EMPTY_STORY, outlooks: [outlook] }, 0, moves, shown));
  expect(verdicts(["D", "D", "D", "D"])).toEqual([outlook, outlook, outlook, undefined]);
  expect(verdicts(["D", "U", "D", "D"])).toEqual([undefined, outlook, outlook, undefined]);
});
