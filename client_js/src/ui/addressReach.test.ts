import { expect, test } from "vitest";
import { reachOf } from "./addressReach";

test.each([
  ["machine", ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"]],
  ["network", ["192.168.1.5", "10.0.0.2", "172.31.0.1", "100.64.0.1", "den.local", "den", "[fd00::1]"]],
  ["world", ["example.org", "172.32.0.1", "10.example.org", "localhost.example.org", "[2001:db8::1]"]],
])("addresses that reach the %s", (reach, hosts) => {
  expect(hosts.map((host) => reachOf(`http://${host}:8765/`))).toEqual(hosts.map(() => reach));
});
