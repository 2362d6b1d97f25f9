import { expect, test } from "vitest";
import { readInvitation } from "./invites";

const PAGES = /^(daily|me|(w|join|round|t|c)\/[^/]+|c\/\w+\/room|r\/\w+\/tv)$/;
const read = (typed: string) => readInvitation(typed, (path) => PAGES.test(path));

test.each([
  "acd3fh",
  " ACD-3FH ",
  "ＡＣＤ ３ＦＨ",
  "http://192.168.1.5:8765/r/acd3fh",
  "Come and play: https://example.org/w/r/ACD3FH/?from=chat!",
])("%s is a room's code", (typed) => {
  expect(read(typed)).toEqual({ code: "ACD3FH", watch: false });
});

test("links to watch stay links to watch", () => {
  expect(read("https://example.org/r/ACD3FH/watch")).toEqual({ code: "ACD3FH", watch: true });
});

test.each([
  ["https://example.org/cards/w/aB-3_x?overlay", "w/aB-3_x?overlay"],
  ["Join us: https://example.org/join/ab12cd#key=secret.", "join/ab12cd"],
  ["example.org/c/ab12/room", "c/ab12/room"],
  ["Owls 3/4 (http://192.168.1.5:8765/round/ab12)", "round/ab12"],
  ["<https://example.org/t/ab12/>", "t/ab12"],
  ["https://example.org/r/ACD3FH/tv", "r/ACD3FH/tv"],
  ["https://example.org/daily?game=freecell。", "daily?game=freecell"],
  ["https://example.org/me#ABCD-EFGH", "me#ABCD-EFGH"],
])("%s opens %s", (typed, page) => {
  expect(read(typed)).toEqual({ page });
});
