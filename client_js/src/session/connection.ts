/** A socket that comes back by itself, and notices when it has gone silent. */

import { decode, encode } from "@msgpack/msgpack";
import { type Message, type Request, SUBPROTOCOL } from "../protocol";

/** How long a connection may be quiet before it is tested: with nothing asked, and with an answer due. */
const IDLE_MS = 10_000;
const OVERDUE_MS = 1500;
/** How long opening or a test may take. */
const DEAD_MS = 5000;
/** Few sockets outlive a sleep, so the test on waking is short. */
const WOKEN_MS = 2000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 2500;
/** Firefox holds a socket back longer for each one that failed, up to a minute. After these, HTTP asks first. */
const BLIND_TRIES = 2;

export interface Listener {
  opened(): void;
  received(message: Message): void;
  /** Should send something that a live server answers at once. */
  doubted(): void;
  closed(): void;
}

export class Connection {
  /** Asks a balancer to put the next socket on a room's node. */
  bucket: number | null = null;

  private socket: WebSocket | null = null;
  private health: "opening" | "idle" | "expecting" | "doubted" = "opening";
  private probe: AbortController | null = null;
  private failures = 0;
  /** Sockets that have been opened by a retry since one was proved. */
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
    else if (this.health !== "opening") this.doubt(WOKEN_MS);
  }

  /** What is sent while the connection is down is lost; the listener sends it again when it opens. */
  send(request: Request): void {
    if (!this.socket || this.health === "opening") return;
    this.socket.send(encode(request, { ignoreUndefined: true }));
    if (this.health !== "idle") return;
    this.health = "expecting";
    this.after(OVERDUE_MS, () => this.doubt());
  }

  /** The server has let us in, so the next break is retried at once. */
  proved(): void {
    this.failures = this.retries = 0;
  }

  /** Gives this socket up, and opens another after a wait that grows with each failure. */
  drop(): void {
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
    this.stopProbing();
    // Chance spreads out the crowd that a restarting server lets go.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LAST_RETRY_MS);
    this.after(wait * (0.25 + 0.75 * Math.random()), () => this.retry());
    this.listener.closed();
  }

  private retry(): void {
    // The room's node may be the trouble, so every other try goes to any node.
    const open = () => this.open(++this.retries % 2 ? this.bucket : null);
    if (this.failures <= BLIND_TRIES) {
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
      this.heard();
      this.listener.opened();
    };
    socket.onmessage = ({ data }) => {
      this.heard();
      this.listener.received(decode(data) as Message);
    };
    socket.onclose = () => this.drop();
    this.socket = socket;
    this.health = "opening";
    this.dropIfSlow();
  }

  /** A very slow connection gets longer each time, or it would never open. */
  private dropIfSlow(): void {
    this.after(DEAD_MS * Math.min(1 + this.failures, 4), () => this.drop());
  }

  private heard(): void {
    this.health = "idle";
    this.after(IDLE_MS, () => this.doubt());
  }

  private doubt(patience = DEAD_MS): void {
    this.health = "doubted";
    this.after(patience, () => this.drop());
    this.listener.doubted();
  }

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}
