/** A WebSocket that reconnects by itself, and detects a silent connection with pings. */

import { decode, encode } from "@msgpack/msgpack";
import { type Message, type Request, SUBPROTOCOL } from "../protocol";
import { translateNames } from "./names";

/** How long a connection may be quiet before it is tested: with nothing asked, and with an answer due. */
const IDLE_MS = 10_000;
const OVERDUE_MS = 1500;
/** The timeout for opening a socket, and for a ping. */
const TIMEOUT_MS = 5000;
/** The ping's timeout after the device wakes. It is short, since few sockets survive a sleep. */
const WAKE_TIMEOUT_MS = 2000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 2500;
/** Firefox delays a socket after each failed one, by up to a minute. So later tries first probe over HTTP. */
const TRIES_BEFORE_PROBING = 2;

export interface Listener {
  opened(): void;
  received(message: Message): void;
  /** The connection has been quiet for too long. The listener should send a ping. */
  silent(): void;
  closed(): void;
}

export class Connection {
  /** Asks a balancer to put the next socket on a room's node. */
  bucket: number | null = null;

  private socket: WebSocket | null = null;
  private health: "opening" | "idle" | "expecting" | "pinging" = "opening";
  private probe: AbortController | null = null;
  private failures = 0;
  /** The sockets opened by a retry since the backoff was last reset. */
  private retries = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly url: string,
    private readonly listener: Listener,
  ) {}

  /** Opens the connection if it is down, and tests it if it seems up. */
  wake(): void {
    // A retry that began on the old network may hang for long.
    if (this.socket && this.health === "opening" && this.failures > 1) this.drop();
    if (!this.socket) this.open();
    else if (this.health !== "opening") this.checkAlive(WAKE_TIMEOUT_MS);
  }

  /** What is sent while the connection is down is lost; the listener sends it again when it opens. */
  send(request: Request): void {
    if (!this.socket || this.health === "opening") return;
    this.socket.send(encode(request, { ignoreUndefined: true }));
    if (this.health !== "idle") return;
    this.health = "expecting";
    this.after(OVERDUE_MS, () => this.checkAlive());
  }

  /** Call when the server accepts the hello, so that the next break is retried at once. */
  resetBackoff(): void {
    this.failures = this.retries = 0;
  }

  /** Closes this socket, and opens another after a backoff that grows with each failure. */
  drop(): void {
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
    this.stopProbing();
    // Jitter keeps all of a restarted server's clients from reconnecting at once.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LAST_RETRY_MS);
    this.after(wait * (0.25 + 0.75 * Math.random()), () => this.retry());
    this.listener.closed();
  }

  private retry(): void {
    // The room's node may be the trouble, so every other try goes to any node.
    const open = () => this.open(++this.retries % 2 ? this.bucket : null);
    if (this.failures <= TRIES_BEFORE_PROBING) {
      open();
      return;
    }
    this.probe = new AbortController();
    const { signal } = this.probe;
    this.dropIfSlow();
    fetch(new URL("healthz", this.url.replace("ws", "http")), { signal, cache: "no-store" })
      .then(
        ({ status }) => status < 500,
        () => false,
      )
      .then((reached) => signal.aborted || (reached ? open() : this.drop()));
  }

  private stopProbing(): void {
    this.probe?.abort();
    this.probe = null;
  }

  private open(bucket = this.bucket): void {
    this.stopProbing();
    const socket = new WebSocket(bucket === null ? this.url : `${this.url}?bucket=${bucket}`, SUBPROTOCOL);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.markAlive();
      this.listener.opened();
    };
    socket.onmessage = ({ data }) => {
      this.markAlive();
      const message = decode(data) as Message;
      this.listener.received(Array.isArray(message) ? message : translateNames(message));
    };
    socket.onclose = () => this.drop();
    this.socket = socket;
    this.health = "opening";
    this.dropIfSlow();
  }

  /** A very slow connection gets longer each time, or it would never open. */
  private dropIfSlow(): void {
    this.after(TIMEOUT_MS * Math.min(1 + this.failures, 4), () => this.drop());
  }

  private markAlive(): void {
    this.health = "idle";
    this.after(IDLE_MS, () => this.checkAlive());
  }

  private checkAlive(timeoutMs = TIMEOUT_MS): void {
    this.health = "pinging";
    this.after(timeoutMs, () => this.drop());
    this.listener.silent();
  }

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}
