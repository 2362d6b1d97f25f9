import { signal } from "@preact/signals";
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
export const here = signal(read());

/** Goes to `path`, such as `leaderboards?game=trigon`. `state` stays with the entry, even through a reload. */
export function navigate(path: string, { replace = false, state = null as unknown } = {}): void {
  history[replace ? "replaceState" : "pushState"](state, "", addressOf(path));
  const before = here.peek().path;
  here.value = read();
  if (!replace && here.peek().path !== before) scrollTo(0, 0);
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
    here.value = read();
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
