import { decode, encode } from "@msgpack/msgpack";
import { signal } from "@preact/signals";
import { beforeEach, describe, expect, test, vi } from "vitest";
import type { Hello, Join, Request } from "../protocol";
import { Identities, type Identity } from "./identities";
import { Session } from "./session";
import { Subscription } from "./subscription";

const NORTH = { id: "n", name: "north", token: "n-secret", recovery: "CODE" };
const SOUTH = { id: "s", name: "south", token: "s-secret", recovery: null };
let sockets: Socket[] = [];

/** A socket whose other end the test plays. */
class Socket {
  sent: Request[] = [];
  onopen?: () => void;
  onmessage?: (event: { data: Uint8Array }) => void;
  onclose?: () => void;

  constructor(readonly url: string) {
    sockets.push(this);
  }
  send(data: Uint8Array) {
    this.sent.push(decode(data) as Request);
  }
  close() {}

  get types() {
    return this.sent.map(({ type }) => type);
  }
  answer(type: string, reply: object) {
    const id = this.sent.findLast((request) => request.type === type)?.id;
    this.onmessage?.({
      data: encode({ type: "code" in reply && "text" in reply ? "error" : "ok", id, ...reply }),
    });
  }
  welcome(build = "a", alone = true) {
    this.onopen?.();
    const player = { id: "n", name: "north" };
    this.answer("hello", { player, token: null, recovery: null, now: 0, build, alone });
    this.answer("ping", { now: 0 });
    return this;
  }
}

const latest = () => sockets.at(-1) as Socket;
let identities: Identities;

function sessionOf(identity: Identity | null, nonce = signal<string | null>(null)) {
  identities = new Identities(signal(identity), signal([]), nonce);
  return new Session("ws://server/ws", identities);
}
const north = () => sessionOf(NORTH);

function reconnect() {
  latest().onclose?.();
  vi.advanceTimersToNextTimer();
  return latest();
}

function visiting(session: Session) {
  const subscription = new Subscription(
    session,
    { type: "join", room: "ACDEFH" },
    { read: () => null, write() {} },
  );
  subscription.start();
  latest().welcome().answer("join", { code: "ACDEFH", key: "k" });
  return subscription;
}

beforeEach(() => {
  sockets = [];
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", Socket);
  return () => void vi.clearAllTimers();
});

describe("the connection", () => {
  test("is asked after by HTTP in an outage, and is back within 3 s of its end", async () => {
    const probe = vi.fn<() => Promise<Response>>().mockRejectedValue(new TypeError());
    vi.stubGlobal("fetch", probe);
    north().request("ping");
    reconnect();
    reconnect().onclose?.();
    await vi.advanceTimersByTimeAsync(15_000);
    probe.mockResolvedValue(new Response(null, { status: 502 }));
    await vi.advanceTimersByTimeAsync(15_000);
    expect(sockets).toHaveLength(3);
    expect(probe.mock.calls.length).toBeLessThan(55);
    probe.mockResolvedValue(new Response());
    await vi.advanceTimersByTimeAsync(3000);
    expect(sockets).toHaveLength(4);
  });

  test("is retried at once on waking", () => {
    const session = north();
    session.request("ping");
    latest().onclose?.();
    session.wake();
    expect(sockets).toHaveLength(2);
  });

  test("is given up when it stops answering", () => {
    const session = north();
    session.request("create");
    latest().welcome();
    session.request("rename", { name: "south" });
    vi.advanceTimersByTime(1500);
    expect([latest().types.at(-1), session.state.value]).toEqual(["ping", "silent"]);
    vi.advanceTimersByTime(5000);
    expect(session.state.value).toBe("offline");
  });

  test("is kept while it answers pings", () => {
    const { session } = visiting(north());
    for (let pings = 0; pings < 10; pings++) {
      vi.advanceTimersByTime(12_000);
      latest().answer("ping", { now: 0 });
    }
    expect([sockets.length, session.state.value]).toEqual([1, "online"]);
  });
});

describe("a room's bucket", () => {
  const IN_BUCKET = "ws://server/ws?bucket=147";

  test.each([
    [false, ["ws://server/ws", IN_BUCKET]],
    [true, ["ws://server/ws"]],
  ])("is worth a new socket unless the node is alone: %s", (alone, urls) => {
    const session = north();
    session.request("create");
    latest().welcome("a", alone);
    visiting(session);
    expect(sockets.map(({ url }) => url)).toEqual(urls);
  });

  test("is asked for again after a break, but not on every try", () => {
    visiting(north());
    expect([reconnect().url, reconnect().welcome().url, reconnect().url]).toEqual([
      IN_BUCKET,
      "ws://server/ws",
      IN_BUCKET,
    ]);
  });
});

describe("a request", () => {
  test("is sent again under the same id until it is answered", async () => {
    const created = north().request("create", { settings: {} });
    const first = latest().welcome().sent[1];
    expect(reconnect().welcome().sent[1]).toEqual(first);
    latest().answer("create", { code: "ACDEFH" });
    expect(await created).toMatchObject({ code: "ACDEFH" });
    expect(reconnect().welcome().types).not.toContain("create");
  });

  test("for a room comes after the join, and never reaches another room", async () => {
    const session = north();
    const subscription = visiting(session);
    const left = subscription.request("leave");
    expect(reconnect().welcome().types).toEqual(["hello", "join", "leave", "ping"]);
    subscription.stop();
    visiting(session);
    expect(latest().types).not.toContain("leave");
    await expect(left).rejects.toThrow("interrupted");
  });
});

describe("identity", () => {
  test("survives a refused recovery code", async () => {
    const session = north();
    const restored = session.signIn({ recovery: "wrong" });
    latest().onopen?.();
    latest().answer("hello", { code: "unknown_token", text: "No such code." });
    await expect(restored).rejects.toThrow("No such code.");
    expect(latest().welcome().sent[0]).toMatchObject({ type: "hello", token: "n-secret" });
  });

  test("is asked for under one nonce, however many sockets that takes", async () => {
    const session = sessionOf(null);
    const first = session.signIn({ name: "north" });
    latest().onopen?.();
    const { once } = latest().sent[0] as Hello;
    reconnect().onopen?.();
    expect(latest().sent[0]).toMatchObject({ name: "north", once: once ?? "some nonce" });
    session.signIn({ name: "south" });
    await expect(first).rejects.toThrow("interrupted");
  });

  test("that another tab changes is taken up, and the one that it replaced is saved", () => {
    visiting(north());
    identities.current.value = SOUTH;
    expect(latest().welcome().sent[0]).toMatchObject({ type: "hello", token: SOUTH.token });
    expect(identities.saved.value).toEqual([{ ...NORTH, refused: false }]);
  });

  test.each([
    ["unavailable", NORTH, []],
    ["unknown_token", null, [{ ...NORTH, refused: true }]],
    ["banned", null, [{ ...NORTH, refused: true }]],
  ])("after %s is %o, and is not lost", (code, current, saved) => {
    north().request("create");
    latest().onopen?.();
    latest().answer("hello", { code, text: "No." });
    expect([identities.current.value, identities.saved.value]).toEqual([current, saved]);
  });

  test("keeps its recovery code when it comes back by a token alone", () => {
    north();
    identities.use(SOUTH);
    identities.use({ ...NORTH, recovery: null });
    expect([identities.current.value, identities.saved.value]).toEqual([
      NORTH,
      [{ ...SOUTH, refused: false }],
    ]);
  });

  test("is recovered under one nonce, even across a reload", () => {
    const nonce = signal<string | null>(null);
    const sent = [1, 2].map(() => {
      sessionOf(null, nonce).signIn({ recovery: "LINK" });
      latest().onopen?.();
      return (latest().sent[0] as Hello).once;
    });
    expect(sent).toEqual([nonce.value, nonce.value]);
  });
});

test("only a tab's first join may take the seat from another, and a replaced tab stops trying", () => {
  const subscription = visiting(north());
  const first = latest().sent[1];
  expect(first).toMatchObject({ resume: false });
  expect(reconnect().welcome().sent[1]).toMatchObject({ resume: true, tab: (first as Join).tab });
  latest().answer("join", { code: "replaced", text: "Elsewhere." });
  expect(subscription.ended.value?.code).toBe("replaced");
  expect(latest().welcome().types).not.toContain("join");
});

test("a new build marks the page as outdated", () => {
  const session = north();
  visiting(session);
  reconnect().welcome("a");
  expect(session.outdated.value).toBe(false);
  reconnect().welcome("b");
  expect(session.outdated.value).toBe(true);
});
