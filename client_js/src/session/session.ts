/** One player's talk with the server, across any number of sockets. */

import { computed, signal } from "@preact/signals";
import { str as crc32 } from "crc-32";
import type { Asking, Fields, Message, Player, Reply, Request, RequestType, Welcome } from "../protocol";
import { Clock } from "./clock";
import { Connection } from "./connection";
import type { Identities } from "./identities";
import { interrupted, newId, newNonce, Refused } from "./requests";

const BUCKETS = 256;

export type Credentials = { name: string } | { recovery: string } | { token: string };

/** Whoever is in a room over this session. */
export interface Subscriber {
  /** Called on each new socket, right after hello and before any request is sent again. */
  enter(): void;
  receive(message: Message): void;
}

interface Answer<T> {
  resolve(reply: T): void;
  reject(refusal: Refused): void;
}

/** How long an unanswered request is worth sending again. */
type Lifetime = "socket" | "room" | "session";

interface Asked extends Answer<never> {
  request: Request;
  lifetime: Lifetime;
}

export class Session {
  readonly player = computed<Player | null>(() => this.identities.current.value);
  /** `silent`: an answer is overdue. `waiting`: the server is there, but cannot store anything for now. */
  readonly state = signal<"connecting" | "online" | "silent" | "waiting" | "offline">("connecting");
  /** Why the server last turned this device's identity away. */
  readonly turnedAway = signal<string | null>(null);
  /** Rises when the leaderboards may have changed, once `followResults` has been called. */
  readonly results = signal(0);
  /** Whether the server now has another browser client than at the first hello. */
  readonly outdated = signal(false);
  readonly clock = new Clock();

  private readonly connection: Connection;
  private readonly asked = new Map<number, Asked>();
  private claim: (Answer<void> & { credentials: Credentials & { once: string } }) | null = null;
  private subscriber: Subscriber | null = null;
  private readonly listeners = new Set<Subscriber>();
  private build: string | null = null;
  /** Whose socket this is. */
  private token: string | undefined;
  private started = false;
  private open = false;
  private following = false;
  private nodeIsAlone = false;

  constructor(
    url: string,
    private readonly identities: Identities,
  ) {
    this.connection = new Connection(url, {
      opened: () => this.greet(),
      received: (message) => this.receive(message),
      doubted: () => this.doubted(),
      closed: () => this.closed(),
    });
    // Another tab may sign in.
    identities.current.subscribe((now) => {
      if (this.open && !this.claim && now?.token !== this.token) this.reopen();
    });
  }

  /** Resolves with the `ok`, or rejects with `Refused`. It outlasts breaks in the connection and takes effect once. */
  request<Type extends RequestType>(type: Type, ...[fields]: Asking<Type>): Promise<Reply<Type>> {
    this.start();
    return new Promise((resolve, reject) => this.ask(type, fields, { resolve, reject }, "session"));
  }

  /** Unlike a promise, `answer` is called before any later message is handled. */
  ask<Type extends RequestType>(
    type: Type,
    fields: Fields<Type> | undefined,
    answer: Answer<Reply<Type>>,
    lifetime: Lifetime = "socket",
  ): void {
    const request = { ...fields, type, id: newId() } as Request;
    this.asked.set(request.id, { ...answer, request, lifetime });
    this.connection.send(request);
  }

  send(request: Request): void {
    this.connection.send(request);
  }

  /** Becomes a new player, or the owner of a recovery code or a token. A refusal leaves the old identity in place. */
  signIn(credentials: Credentials): Promise<void> {
    return new Promise((resolve, reject) => {
      this.claim?.reject(interrupted());
      const { nonce } = this.identities;
      if ("recovery" in credentials) nonce.value ??= newNonce();
      const once = ("recovery" in credentials && nonce.peek()) || newNonce();
      this.claim = { credentials: { ...credentials, once }, resolve, reject };
      this.reopen();
    });
  }

  async rename(name: string): Promise<void> {
    this.identities.amend((await this.request("rename", { name })).player);
  }

  async renewRecovery(): Promise<void> {
    const { recovery } = await this.request("new_recovery");
    this.identities.amend({ recovery });
  }

  followResults(): void {
    if (this.following) return;
    this.following = true;
    this.start();
    this.connection.send({ type: "follow_results", id: newId() });
  }

  /** Sends the messages of `room`, a code or a key, to `subscriber`, until the function returned is called. */
  subscribe(subscriber: Subscriber, room: string): () => void {
    this.subscriber = subscriber;
    const before = this.connection.bucket;
    this.connection.bucket = (crc32(room) >>> 0) % BUCKETS;
    if (this.connection.bucket !== before && !this.nodeIsAlone) this.reopen();
    else this.start();
    if (this.open) subscriber.enter();
    return () => {
      if (this.subscriber !== subscriber) return;
      this.subscriber = null;
      this.forget("room");
      // Only a new socket gets out of a room without giving up the seat.
      this.reopen();
    };
  }

  /** As `subscribe`, for what a feature follows beside any room. */
  listen(listener: Subscriber): () => void {
    this.listeners.add(listener);
    this.start();
    if (this.open) listener.enter();
    return () => void this.listeners.delete(listener);
  }

  /** Tests the connection now, or retries it now: the device has woken or found a network. */
  wake(): void {
    if (this.started) this.connection.wake();
  }

  /** Starts over on a new socket. */
  reopen(): void {
    if (this.started) {
      this.connection.drop();
      this.state.value = "connecting";
    }
    this.started = true;
    this.connection.wake();
  }

  private start(): void {
    if (!this.started) this.reopen();
  }

  /** Nothing waits for the hello's answer: on a bad connection, every round trip saved is time to play. */
  private greet(): void {
    this.open = true;
    const lasting = [...this.asked.values()].filter((asked) => asked.lifetime !== "socket");
    const sent = performance.now();
    this.token = this.identities.current.peek()?.token;
    const hello = this.claim?.credentials ?? { token: this.token };
    this.ask("hello", hello, {
      resolve: (welcome) => {
        this.clock.learn(sent, welcome.now);
        this.welcomed(welcome);
      },
      reject: (refusal) => this.unwelcome(refusal),
    });
    for (const each of [this.subscriber, ...this.listeners]) each?.enter();
    if (this.following) this.connection.send({ type: "follow_results", id: newId() });
    for (const { request } of lasting) this.connection.send(request);
  }

  private welcomed({ player, token, recovery, build, alone }: Welcome): void {
    const { claim } = this;
    if (claim && player) {
      const given: { token?: string; recovery?: string; once: string } = claim.credentials;
      this.token = token ?? given.token ?? "";
      this.identities.use({ ...player, token: this.token, recovery: recovery ?? given.recovery ?? null });
      if (given.recovery) this.identities.nonce.value = null;
      this.turnedAway.value = this.claim = null;
      claim.resolve();
    } else if (player) {
      this.turnedAway.value = null;
      if (player.name !== this.player.peek()?.name) this.identities.amend(player);
    }
    if (this.build !== null && this.following) this.results.value++;
    this.build ??= build;
    this.nodeIsAlone = alone;
    this.outdated.value = build !== this.build;
    this.state.value = "online";
    this.connection.proved();
    // The hello waited for Redis, so a ping tells the time better.
    this.ping();
  }

  private unwelcome(refusal: Refused): void {
    if (this.claim) {
      this.claim.reject(refusal);
      this.claim = null;
      this.reopen();
      return;
    }
    this.connection.drop();
    if (refusal.code === "unknown_token" || refusal.code === "banned") {
      this.turnedAway.value = refusal.message;
      this.identities.refuse();
    }
  }

  private doubted(): void {
    if (this.state.peek() === "online") this.state.value = "silent";
    this.ping();
  }

  private ping(): void {
    const sent = performance.now();
    this.ask("ping", {}, { resolve: ({ now }) => this.clock.learn(sent, now), reject() {} });
  }

  private receive(message: Message): void {
    if (this.state.peek() === "silent") this.state.value = "online";
    if (Array.isArray(message)) this.subscriber?.receive(message);
    else if (message.type === "results") this.results.value++;
    else if (message.type === "waiting") this.state.value = message.waiting ? "waiting" : "online";
    else if (message.type === "ok") this.answered(message.id)?.resolve(message as never);
    else if (message.type === "error") this.failed(message);
    else for (const each of [this.subscriber, ...this.listeners]) each?.receive(message);
  }

  private failed(error: Extract<Message, { type: "error" }>): void {
    const asked = this.answered(error.id);
    if (asked) asked.reject(new Refused(error));
    else this.subscriber?.receive(error);
  }

  private answered(id: number): Asked | undefined {
    const asked = this.asked.get(id);
    this.asked.delete(id);
    return asked;
  }

  private closed(): void {
    this.open = false;
    this.state.value = "offline";
    this.forget("socket");
  }

  private forget(lifetime: Lifetime): void {
    for (const [id, asked] of this.asked) if (asked.lifetime === lifetime) this.asked.delete(id);
  }
}
