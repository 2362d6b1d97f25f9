/** One player's requests to the server and its replies, across any number of sockets. */

import { computed, signal } from "@preact/signals";
import { str as crc32 } from "crc-32";
import type { Asking, Fields, Message, Player, Reply, Request, RequestType, Welcome } from "../protocol";
import { Clock } from "./clock";
import { Connection } from "./connection";
import type { Identities } from "./identities";
import { interrupted, newId, newNonce, Refused } from "./refusals";

const BUCKETS = 256;

export type Credentials = { name: string } | { recovery: string } | { token: string };

/** Receives the messages of a room, or of something else that a feature follows. */
export interface Subscriber {
  /** Called on each new socket, right after hello and before any request is sent again. */
  enter(): void;
  receive(message: Message): void;
}

interface Callbacks<T> {
  resolve(reply: T): void;
  reject(refusal: Refused): void;
}

/** How long an unanswered request is worth sending again. */
type Lifetime = "socket" | "room" | "session";

interface PendingRequest extends Callbacks<never> {
  request: Request;
  lifetime: Lifetime;
}

/** Signs in on each new socket, resends unanswered requests, and routes messages to subscribers. */
export class Session {
  readonly player = computed<Player | null>(() => this.identities.current.value);
  /** `silent`: an answer is overdue. `waiting`: the server is there, but cannot store anything for now. */
  readonly state = signal<"connecting" | "online" | "silent" | "waiting" | "offline">("connecting");
  /** Why the server last refused this device's identity. */
  readonly identityError = signal<string | null>(null);
  /** Rises when the leaderboards may have changed, once `followResults` has been called. */
  readonly results = signal(0);
  /** Whether the server's build of the client has changed since the first hello. */
  readonly outdated = signal(false);
  readonly clock = new Clock();

  private readonly connection: Connection;
  private readonly pending = new Map<number, PendingRequest>();
  private signingIn: (Callbacks<void> & { credentials: Credentials & { once: string } }) | null = null;
  private subscriber: Subscriber | null = null;
  private readonly listeners = new Set<Subscriber>();
  private build: string | null = null;
  /** The token that this socket said hello with. */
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
      opened: () => this.sendHello(),
      received: (message) => this.receive(message),
      silent: () => this.silent(),
      closed: () => this.closed(),
    });
    // Another tab may sign in.
    identities.current.subscribe((now) => {
      if (this.open && !this.signingIn && now?.token !== this.token) this.reopen();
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
    answer: Callbacks<Reply<Type>>,
    lifetime: Lifetime = "socket",
  ): void {
    const request = { ...fields, type, id: newId() } as Request;
    this.pending.set(request.id, { ...answer, request, lifetime });
    this.connection.send(request);
  }

  send(request: Request): void {
    this.connection.send(request);
  }

  /** Becomes a new player, or the owner of a recovery code or a token. A refusal leaves the old identity in place. */
  signIn(credentials: Credentials): Promise<void> {
    return new Promise((resolve, reject) => {
      this.signingIn?.reject(interrupted());
      const { nonce } = this.identities;
      if ("recovery" in credentials) nonce.value ??= newNonce();
      const once = ("recovery" in credentials && nonce.peek()) || newNonce();
      this.signingIn = { credentials: { ...credentials, once }, resolve, reject };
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
      this.dropPending("room");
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

  /** Sends the hello and everything that is pending at once, which saves a round trip on each reconnection. */
  private sendHello(): void {
    this.open = true;
    const lasting = [...this.pending.values()].filter((pending) => pending.lifetime !== "socket");
    const sent = performance.now();
    this.token = this.identities.current.peek()?.token;
    const hello = this.signingIn?.credentials ?? { token: this.token };
    this.ask("hello", hello, {
      resolve: (welcome) => {
        this.clock.learn(sent, welcome.now);
        this.helloAccepted(welcome);
      },
      reject: (refusal) => this.helloRefused(refusal),
    });
    for (const each of [this.subscriber, ...this.listeners]) each?.enter();
    if (this.following) this.connection.send({ type: "follow_results", id: newId() });
    for (const { request } of lasting) this.connection.send(request);
  }

  private helloAccepted({ player, token, recovery, build, alone }: Welcome): void {
    const { signingIn } = this;
    if (signingIn && player) {
      const given: { token?: string; recovery?: string; once: string } = signingIn.credentials;
      this.token = token ?? given.token ?? "";
      this.identities.use({ ...player, token: this.token, recovery: recovery ?? given.recovery ?? null });
      if (given.recovery) this.identities.nonce.value = null;
      this.identityError.value = this.signingIn = null;
      signingIn.resolve();
    } else if (player) {
      this.identityError.value = null;
      if (player.name !== this.player.peek()?.name) this.identities.amend(player);
    }
    if (this.build !== null && this.following) this.results.value++;
    this.build ??= build;
    this.nodeIsAlone = alone;
    this.outdated.value = build !== this.build;
    this.state.value = "online";
    this.connection.resetBackoff();
    // The hello's reply waited for Redis, so a ping gives a more exact time.
    this.ping();
  }

  private helloRefused(refusal: Refused): void {
    if (this.signingIn) {
      this.signingIn.reject(refusal);
      this.signingIn = null;
      this.reopen();
      return;
    }
    this.connection.drop();
    if (refusal.code === "unknown_token" || refusal.code === "banned") {
      this.identityError.value = refusal.message;
      this.identities.refuse();
    }
  }

  private silent(): void {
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
    else if (message.type === "ok") this.takePending(message.id)?.resolve(message as never);
    else if (message.type === "error") this.failed(message);
    else for (const each of [this.subscriber, ...this.listeners]) each?.receive(message);
  }

  private failed(error: Extract<Message, { type: "error" }>): void {
    const pending = this.takePending(error.id);
    if (pending) pending.reject(new Refused(error));
    else this.subscriber?.receive(error);
  }

  private takePending(id: number): PendingRequest | undefined {
    const pending = this.pending.get(id);
    this.pending.delete(id);
    return pending;
  }

  private closed(): void {
    this.open = false;
    this.state.value = "offline";
    this.dropPending("socket");
  }

  private dropPending(lifetime: Lifetime): void {
    for (const [id, pending] of this.pending) if (pending.lifetime === lifetime) this.pending.delete(id);
  }
}
