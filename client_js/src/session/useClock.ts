import { useEffect, useState } from "preact/hooks";
import { session } from "./index";

/** The server's time less `origin`. It renders the component again as each whole second passes, and no oftener. */
export function useClock(origin: number): number {
  const [, setTicks] = useState(0);
  const elapsed = session.clock.now() - origin;
  useEffect(() => {
    const intoSecond = (((session.clock.now() - origin) % 1000) + 1000) % 1000;
    const stale = Math.floor((session.clock.now() - origin) / 1000) !== Math.floor(elapsed / 1000);
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), stale ? 0 : 1001 - intoSecond);
    return () => clearTimeout(timer);
  });
  return elapsed;
}
