import { expect, test } from "vitest";
import { readInvitation } from "./invites";

test.each([
  "acd3fh",
  " ACD-3FH ",
  "ＡＣＤ ３ＦＨ",
  "http://192.168.1.5:8765/r/acd3fh",
  "Come and play: https://example.org/w/r/ACD3FH/?from=chat!",
])("%s is a room's code", (typed) => {
  expect(readInvitation(typed)).toEqual({ code: "ACD3FH", watch: false });
});

test("links to watch stay links to watch", () => {
  expect(readInvitation("https://example.org/r/ACD3FH/watch")).toEqual({ code: "ACD3FH", watch: true });
  expect(readInvitation("https://example.org/cards/w/aB-3_x?overlay")).toEqual({ key: "aB-3_x" });
});
