import { useEffect, useState } from "preact/hooks";
import { session } from "../../session";
import type { Route } from "../../session/api";
import { type Live, useLive } from "../../session/useLive";

const EVERY_MS = 10_000;

export type Fresh<T> = Live<T> & { reload: () => void };

/** Rounds open and close, and members come and go, with no result to announce it. So this also asks now and then. */
export function useFresh<T>(path: Route<T>): Fresh<T> {
  const [version, setVersion] = useState(0);
  const reload = () => setVersion((count) => count + 1);
  useEffect(() => {
    const ifShown = () => document.hidden || reload();
    const timer = setInterval(ifShown, EVERY_MS);
    document.addEventListener("visibilitychange", ifShown);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", ifShown);
    };
  }, []);
  useEffect(() => session.player.subscribe(reload), []);
  return { ...useLive(path, version), reload };
}
