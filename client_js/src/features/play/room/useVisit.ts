import { useLayoutEffect, useMemo } from "preact/hooks";
import { session } from "../../../session";
import type { Memory } from "../../../session/seat";
import { keep, recall } from "../../../session/storage";
import { type Door, Visit } from "../../../session/visit";

/** A visit that lasts while the component does. A new `attempt` starts another. */
export function useVisit(door: Door, attempt: unknown = 0): Visit {
  const visit = useMemo(() => {
    const name = `moves.${"room" in door ? door.room : ""}`;
    return new Visit(session, door, {
      read: () => recall<Memory>(name),
      write: (memory) => keep(name, memory),
    });
  }, [JSON.stringify(door), attempt]);
  useLayoutEffect(() => {
    visit.start();
    return () => visit.stop();
  }, [visit]);
  return visit;
}
