import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import type { HttpError, Protocol } from "../protocol";
import { addressOf, asViewer, session } from "./index";
import { translateNames } from "./names";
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
  if (response.ok && body !== null) return translateNames(body);
  throw new ApiError(
    body?.text ? refusalText(body as HttpError) : t("The server could not answer. Try again soon."),
    response.status,
  );
}

export interface Fetched<T> {
  data?: T;
  error?: ApiError;
  /** Whether `data` is missing, or is still that of the previous path. */
  stale: boolean;
  reload(): void;
}

/** When to fetch again, besides on a change of player. */
interface Refetching {
  /** After each new result on the server. The previous path's data then also stays until the new path answers. */
  live?: boolean;
  /** At this interval while the page is in view, and when it comes back into view. */
  everyMs?: number;
  /** This long after a failure that may pass: the server was unreachable, busy or at fault. */
  retryMs?: number;
  /** Whenever this value changes. */
  version?: unknown;
}

const generation = signal(0);

/** Fetches again everything on the page, after a change that may show anywhere on it. */
export const refetchAll = (): void => void generation.value++;

/** The client's one way to read a route in a component. Null fetches nothing. Old data stays during a refetch. */
export function useApi<T>(
  path: Route<T> | null,
  { live, everyMs, retryMs, version }: Refetching = {},
): Fetched<T> {
  const [last, setLast] = useState<{ path?: string; data?: T; error?: ApiError }>({});
  const [reloads, setReloads] = useState(0);
  const reload = () => setReloads((count) => count + 1);
  useEffect(() => {
    if (path === null) return;
    if (live) session.followResults();
    let wanted = true;
    let retry: ReturnType<typeof setTimeout>;
    getJson<T>(path).then(
      (data) => wanted && setLast({ path, data }),
      (error: ApiError) => {
        if (!wanted) return;
        setLast((old) => ({ ...(old.path === path && old), path, error }));
        if (retryMs && (error.status >= 500 || [0, 429].includes(error.status)))
          retry = setTimeout(reload, retryMs);
      },
    );
    return () => {
      wanted = false;
      clearTimeout(retry);
    };
  }, [path, version, reloads, generation.value, session.player.value?.id, live && session.results.value]);
  useEffect(() => {
    if (!everyMs) return;
    const reloadIfShown = () => document.hidden || reload();
    const timer = setInterval(reloadIfShown, everyMs);
    document.addEventListener("visibilitychange", reloadIfShown);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", reloadIfShown);
    };
  }, [everyMs]);
  if (last.path === path) return { data: last.data, error: last.error, stale: !last.data, reload };
  return { data: live ? last.data : undefined, stale: true, reload };
}
