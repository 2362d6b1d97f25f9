/** The server's time, kept by a monotonic timer, so that the device's own clock never matters. */
export class Clock {
  private offset = 0;
  private doubt = Number.POSITIVE_INFINITY;

  now(): number {
    return performance.now() + this.offset;
  }

  /** Learns from an answer that has just come with `serverTime`, to a request sent at the timer's `sent`. */
  learn(sent: number, serverTime: number): void {
    const received = performance.now();
    const doubt = (received - sent) / 2;
    const offset = serverTime + doubt - received;
    // A slower answer is worse evidence, unless it rules out the old offset: timers stop while a phone sleeps.
    if (doubt <= this.doubt || Math.abs(offset - this.offset) > doubt) {
      this.offset = offset;
      this.doubt = doubt;
    }
  }
}
