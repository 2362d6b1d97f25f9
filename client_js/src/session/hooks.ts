import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { load, save } from "../storage";
import { session } from "./index";
import type { SavedMoves } from "./seat";
import { Subscription, type Target } from "./subscription";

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

/** A subscription that lasts while the component does. A new `attempt` starts another. */
export function useSubscription(target: Target, attempt: unknown = 0): Subscription {
  const subscription = useMemo(() => {
    const name = `moves.${"room" in target ? target.room : ""}`;
    return new Subscription(session, target, {
      read: () => load<SavedMoves>(name),
      write: (saved) => save(name, saved),
    });
  }, [JSON.stringify(target), attempt]);
  useLayoutEffect(() => {
    subscription.start();
    return () => subscription.stop();
  }, [subscription]);
  return subscription;
}
