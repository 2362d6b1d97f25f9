import { useEffect, useState } from "preact/hooks";
import { refusalText, t } from "../i18n";
import { addressOf } from "./index";

/** The message is for the player. `status` is 0 if the server did not answer. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export async function getJson<T>(path: string): Promise<T> {
  const response = await fetch(addressOf(path)).catch(() => null);
  if (!response) throw new ApiError(t("The server cannot be reached."), 0);
  const body = await response.json().catch(() => null);
  if (response.ok && body !== null) return body;
  throw new ApiError(
    body?.text ? refusalText(body) : t("The server could not answer. Try again soon."),
    response.status,
  );
}

export interface Fetched<T> {
  data?: T;
  error?: ApiError;
}

/** What `path` answers; null fetches nothing. A new `version` fetches again, and keeps the old data meanwhile. */
export function useApi<T>(path: string | null, version?: unknown): Fetched<T> {
  const [state, setState] = useState<Fetched<T> & { path?: string }>({});
  useEffect(() => {
    if (path === null) return;
    let wanted = true;
    getJson<T>(path).then(
      (data) => wanted && setState({ path, data }),
      (error) => wanted && setState((old) => ({ ...(old.path === path && old), path, error })),
    );
    return () => {
      wanted = false;
    };
  }, [path, version]);
  return state.path === path ? state : {};
}
