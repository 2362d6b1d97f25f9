import { batch, computed, signal } from "@preact/signals";
import type { Run } from "./run";

export const SPEEDS = [0.5, 1, 2, 4, 8, 16];

/** A place in one or more games on the same clock. It has no timer of its own: call `advance`. */
export class Playback {
  readonly ms = signal(0);
  /** How many moves have been shown, of all the runs together. Time alone would not do: moves can share an instant. */
  readonly frame = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  /** How many moves each run has made. */
  readonly moves = computed(() => {
    const shown = this.order.slice(0, this.frame.value);
    return this.runs.map((_, index) => shown.filter(({ run }) => run === index).length);
  });
  readonly frames: number;
  readonly end: number;

  private readonly order: { ms: number; run: number }[];

  constructor(readonly runs: readonly Run[]) {
    this.order = runs
      .flatMap(({ steps }, run) => steps.map(([ms]) => ({ ms, run })))
      .sort((a, b) => a.ms - b.ms);
    this.frames = this.order.length;
    this.end = this.order.at(-1)?.ms ?? 0;
  }

  seek(to: number): void {
    const ms = Math.min(Math.max(to, 0), this.end);
    this.show(this.order.findLastIndex((move) => move.ms <= ms) + 1, ms);
  }

  /** Stops at a frame. */
  goTo(to: number): void {
    const frame = Math.min(Math.max(to, 0), this.frames);
    this.playing.value = false;
    this.show(frame, this.order[frame - 1]?.ms ?? 0);
  }

  step(by: number): void {
    this.goTo(this.frame.peek() + by);
  }

  /** Playing from the end starts again. */
  toggle(): void {
    if (!this.playing.peek() && this.frame.peek() === this.frames) this.goTo(0);
    this.playing.value = !this.playing.peek();
  }

  advance(elapsed: number): void {
    this.seek(this.ms.peek() + elapsed * this.speed.peek());
    if (this.frame.peek() === this.frames) this.playing.value = false;
  }

  private show(frame: number, ms: number): void {
    batch(() => {
      this.frame.value = frame;
      this.ms.value = ms;
    });
  }
}
