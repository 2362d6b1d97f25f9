import { useEffect, useState } from "preact/hooks";
import type { Story } from "../../protocol";
import { route, useApi } from "../../session/api";
import { UNTOLD } from "../commentary/story";

const RETRY_MS = 10_000;

/** Empty until the solver has told it, since the replay is of use without. A busy server is asked again. */
export function useStory(race: string): Story {
  const [attempt, setAttempt] = useState(0);
  const { data, error } = useApi(route("api/races/{race}/commentary", { race }), attempt);
  useEffect(() => {
    if (error?.status !== 503) return;
    const timer = setTimeout(() => setAttempt(attempt + 1), RETRY_MS);
    return () => clearTimeout(timer);
  }, [error]);
  return data ?? UNTOLD;
}
