/** What outlives the page. Where the browser refuses storage, the page works and forgets. */

import { type Signal, signal } from "@preact/signals";
import { addressOf } from "./address";

// Two servers may share a host under different paths.
const PREFIX = `samedeal${new URL(addressOf("")).pathname}`;
const keyOf = (name: string) => PREFIX + name;

/** For the whole browser, or for one tab. */
type Shelf = "localStorage" | "sessionStorage";

/** Whether the browser has refused to keep something. */
export const forgetful = signal(false);

export function recall<T>(name: string, shelf: Shelf = "localStorage"): T | null {
  try {
    return JSON.parse(window[shelf].getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets. */
export function keep(name: string, value: unknown, shelf: Shelf = "localStorage"): void {
  try {
    if (value === null) window[shelf].removeItem(keyOf(name));
    else window[shelf].setItem(keyOf(name), JSON.stringify(value));
  } catch {
    forgetful.value = true;
  }
}

/**
 * A signal that is kept, and that other tabs share.
 * Set it in `useLayoutEffect`: the page may be left in the frame that `useEffect` waits for.
 */
export function kept<T>(name: string, initial: T, shelf?: Shelf): Signal<T> {
  const value = signal(recall<T>(name, shelf) ?? initial);
  value.subscribe((now) => keep(name, now === initial ? null : now, shelf));
  addEventListener("storage", ({ key }) => {
    if (key === keyOf(name)) value.value = recall<T>(name, shelf) ?? initial;
  });
  return value;
}
