import { signal } from "@preact/signals";
import { GAMES, type GameId } from "../rules";
import { addressOf, pathOf } from "../session/address";

/** Punctuation that a sentence left at the end of a link. It is removed, unless it ends a deal's phrase. */
const PUNCTUATION = /(?:[.,;:!?)\]']|%22|%27|%3E|%E2%80%(?:99|9D|A6)|%E3%80%82)+$/;
const ENDS_IN_PHRASE = /[?&]deal=[^&]*[a-z][^&]*$/i;

if (PUNCTUATION.test(location.href) && !ENDS_IN_PHRASE.test(location.href)) {
  history.replaceState(history.state, "", location.href.replace(PUNCTUATION, ""));
}

function read() {
  const url = new URL(location.href);
  return { path: pathOf(url) ?? "", query: url.searchParams, hash: new URLSearchParams(url.hash.slice(1)) };
}

/** The page's present address. `path` has no slash at either end. */
export const currentUrl = signal(read());

/** Goes to `path`, such as `leaderboards?game=trigon`. `state` stays with the entry, even through a reload. */
export function navigate(path: string, { replace = false, state = null as unknown } = {}): void {
  history[replace ? "replaceState" : "pushState"](state, "", addressOf(path));
  const before = currentUrl.peek().path;
  currentUrl.value = read();
  if (!replace && currentUrl.peek().path !== before) scrollTo(0, 0);
}

/** The values that `path` gives the `:names` in `pattern`, or null if it does not fit. */
export function match(pattern: string, path: string): Record<string, string> | null {
  const found = new RegExp(`^${pattern.replace(/:(\w+)/g, "(?<$1>[^/]+)")}$`).exec(path);
  if (!found) return null;
  try {
    return Object.fromEntries(Object.entries(found.groups ?? {}).map(([k, v]) => [k, decodeURIComponent(v)]));
  } catch {
    return null;
  }
}

/** Makes plain links within the client change the page without loading it again. */
export function startRouter(): void {
  addEventListener("popstate", () => {
    currentUrl.value = read();
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
    if (!(link instanceof HTMLAnchorElement) || link.target || link.hasAttribute("download")) return;
    if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    const path = pathOf(new URL(link.href));
    if (path === null || path.startsWith("api/") || link.hash) return;
    event.preventDefault();
    navigate(link.href);
  });
}

/** A page keeps its choices in the address, so that any view can be linked to and the back button works. */

type Params = Record<string, string | number | null | undefined>;

/** Leaves out the parameters that have no value. */
export function withQuery(path: string, params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query}` : path;
}

/** This page's address, with some parameters changed or removed. */
export const withParams = (changes: Params): string =>
  withQuery(currentUrl.value.path, { ...Object.fromEntries(currentUrl.value.query), ...changes });

/** A new choice starts a list again from its first page. */
export const setQuery = (changes: Params): void => navigate(withParams({ ...changes, page: null }));

/** The parameter if it is one of `values`, and otherwise the first of them. */
export function queryChoice<T extends string>(name: string, values: readonly [T, ...T[]] | readonly T[]): T {
  return values.find((value) => value === currentUrl.value.query.get(name)) ?? (values[0] as T);
}

export const GAME_IDS = Object.keys(GAMES) as GameId[];

export function queryNumber(name: string): number | null {
  const text = currentUrl.value.query.get(name) ?? "";
  return /^\d{1,6}$/.test(text) ? Number(text) : null;
}

interface Seat {
  race: string | null;
  seat: number | null;
}

/** Null while the race is secret. */
export const replayOf = ({ race, seat }: Seat): string | null =>
  race === null ? null : withQuery(`race/${race}`, { seat });

export const ghostOf = ({ race, seat }: Seat): string => `ghost/${race}/${seat}`;

/** The position after a seat's first `moves` moves, to play again without a clock. */
export const playAgainOf = ({ race, seat }: Seat, moves: number): string => `race/${race}/${seat}/${moves}`;

/** The same position from a fresh start, whatever has been played from there before. */
export const tryAgainOf = (seat: Seat, moves: number): string => `${playAgainOf(seat, moves)}?new`;
