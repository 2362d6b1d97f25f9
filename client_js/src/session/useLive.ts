import { useEffect, useRef } from "preact/hooks";
import { type Fetched, type Route, useApi } from "./api";
import { session } from "./index";

export interface Live<T> extends Fetched<T> {
  /** Whether `data` is still that of the path before. */
  stale: boolean;
}

/** What `path` answers, fetched again after each result and each new `version`. The page never blanks between paths. */
export function useLive<T>(path: Route<T>, version = 0): Live<T> {
  useEffect(() => session.followResults(), []);
  const { data, error } = useApi<T>(path, `${session.results.value} ${version}`);
  const last = useRef<T>(undefined);
  if (data || error) last.current = data;
  return { data: last.current, error, stale: !data };
}
