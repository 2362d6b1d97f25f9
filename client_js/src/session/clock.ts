/** The server's time, kept by a monotonic timer, so that the device's own clock never matters. */
export class Clock {
  private offset = 0;
  private uncertainty = Number.POSITIVE_INFINITY;

  now(): number {
    return performance.now() + this.offset;
  }

  /** Takes the `serverTime` of a reply that has just arrived. `sent` is `performance.now()` at the request. */
  learn(sent: number, serverTime: number): void {
    const received = performance.now();
    const uncertainty = (received - sent) / 2;
    const offset = serverTime + uncertainty - received;
    // A slower reply is less exact, so it counts only if it contradicts the offset, as after a phone's sleep.
    if (uncertainty <= this.uncertainty || Math.abs(offset - this.offset) > uncertainty) {
      this.offset = offset;
      this.uncertainty = uncertainty;
    }
  }
}
