/** What outlives the page. Where the browser refuses storage, the page works and forgets. */

import { type Signal, signal } from "@preact/signals";
import { addressOf } from "./address";

// Two servers may share a host under different paths.
const keyOf = (name: string) => `samedeal${new URL(addressOf("")).pathname}${name}`;

export function recall<T>(name: string): T | null {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets. */
export function keep(name: string, value: unknown): void {
  try {
    if (value === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {}
}

/** A signal that is kept, and that other tabs share. */
export function kept<T>(name: string, initial: T): Signal<T> {
  const value = signal(recall<T>(name) ?? initial);
  value.subscribe((now) => keep(name, now === initial ? null : now));
  addEventListener("storage", ({ key }) => {
    if (key === keyOf(name)) value.value = recall<T>(name) ?? initial;
  });
  return value;
}
