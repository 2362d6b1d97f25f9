import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import type { HttpError, Protocol } from "../protocol";
import { addressOf, asViewer } from "./index";
import { refusalText } from "./refusals";

/** The message is for the player. `status` is 0 if the server did not answer. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

type Routes = Protocol["routes"];
type Given<Asked> = {
  [Name in keyof Asked]: undefined extends Asked[Name] ? Asked[Name] | null | "" : Asked[Name];
};

/** A route's address, which remembers what the route answers. */
export type Route<Reply> = string & { readonly answers?: Reply };

/** Fills a route's `{names}`. The other parameters that have a value make the query. */
export function route<Pattern extends keyof Routes>(
  pattern: Pattern,
  parameters: Given<Routes[Pattern]["asked"]>,
): Route<Routes[Pattern]["reply"]> {
  const given = Object.entries(parameters).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const path = pattern.replace(/{(\w+)}/g, (_, name) => {
    const value = query.get(name) ?? "";
    query.delete(name);
    return encodeURIComponent(value);
  });
  return `${path}?${query}`.replace(/\?$/, "");
}

export async function getJson<T>(path: Route<T>): Promise<T> {
  const response = await fetch(addressOf(path), asViewer()).catch(() => null);
  if (!response) throw new ApiError(t("The server cannot be reached."), 0);
  const body = await response.json().catch(() => null);
  if (response.ok && body !== null) return body;
  throw new ApiError(
    body?.text ? refusalText(body as HttpError) : t("The server could not answer. Try again soon."),
    response.status,
  );
}

export interface Fetched<T> {
  data?: T;
  error?: ApiError;
}

/** What `path` answers; null fetches nothing. A new `version` fetches again, and keeps the old data meanwhile. */
export function useApi<T>(path: Route<T> | null, version?: unknown): Fetched<T> {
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
