import { useLayoutEffect, useMemo } from "preact/hooks";
import { load, save } from "../storage";
import { session } from "./index";
import type { SavedMoves } from "./seat";
import { Subscription, type Target } from "./subscription";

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
