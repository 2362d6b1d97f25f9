import { expect, test } from "vitest";
import { reachOf, readInvitation } from "./invites";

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

test.each([
  ["machine", ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"]],
  ["network", ["192.168.1.5", "10.0.0.2", "172.31.0.1", "100.64.0.1", "den.local", "den", "[fd00::1]"]],
  ["world", ["example.org", "172.32.0.1", "10.example.org", "localhost.example.org", "[2001:db8::1]"]],
])("addresses that reach the %s", (reach, hosts) => {
  expect(hosts.map((host) => reachOf(`http://${host}:8765/`))).toEqual(hosts.map(() => reach));
});
