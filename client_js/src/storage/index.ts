/** The client's one way to store values in the browser. If storage is blocked, they last as long as the page. */

import { type Signal, signal } from "@preact/signals";

/**
 * Who shares a value. Two servers may be on one host under different paths, so `server` and `tab` keys hold the path.
 * `device` is for settings that suit them all, such as the theme, and takes only strings and booleans.
 */
type Scope = "server" | "tab" | "device";

/** Whether the browser has refused a read or a write. */
export const storageBlocked = signal(false);

/** Undefined if the browser refuses. */
function access<T>(name: string, scope: Scope, use: (area: Storage, key: string) => T): T | undefined {
  try {
    const key =
      scope === "device" ? `samedeal.${name}` : `samedeal${new URL(document.baseURI).pathname}${name}`;
    return use(scope === "tab" ? sessionStorage : localStorage, key);
  } catch {
    storageBlocked.value = true;
  }
}

const read = (name: string, scope: Scope) => access(name, scope, (area, key) => area.getItem(key));

/** Null if nothing readable is stored. */
export function load<T>(name: string, scope: Scope = "server"): T | null {
  const text = read(name, scope) ?? null;
  try {
    return JSON.parse(text ?? "null");
  } catch {
    // A device's strings are stored without quotes.
    return scope === "device" ? (text as T) : null;
  }
}

/** Null removes the value. Returns false if the browser refuses. */
export function save(name: string, value: unknown, scope: Scope = "server"): boolean {
  const text = scope === "device" ? String(value) : JSON.stringify(value);
  return !!access(name, scope, (area, key) => {
    if (value === null) area.removeItem(key);
    else area.setItem(key, text);
    return true;
  });
}

/**
 * A signal that is saved on each change and follows other tabs. `initial` is never saved, so a default can change.
 * Set it in `useLayoutEffect`, since the page may be closed in the frame that `useEffect` waits for.
 */
export function stored<T>(name: string, initial: T, scope: Scope = "server"): Signal<T> {
  let text = read(name, scope);
  let saved = load<T>(name, scope) ?? initial;
  const value = signal(saved);
  value.subscribe((now) => {
    // Writing back what was just read could overwrite a newer value from another tab.
    if (now === saved) return;
    saved = now;
    save(name, now === initial ? null : now, scope);
    text = read(name, scope);
  });
  const refresh = () => {
    if (read(name, scope) === text) return;
    text = read(name, scope);
    saved = load<T>(name, scope) ?? initial;
    value.value = saved;
  };
  // A page in the back-forward cache gets no storage events, so it catches up when it is shown.
  for (const event of ["storage", "pageshow"]) addEventListener(event, refresh);
  return value;
}
