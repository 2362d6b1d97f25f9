import { useLayoutEffect } from "preact/hooks";

/**
 * Puts `data-NAME` on the root element while a component shows, for styles of what lies around it.
 * `:has()` would do as well, but has the browser search the whole page again after every move.
 */
export function useRootData(name: string, value: string | undefined): void {
  useLayoutEffect(() => {
    if (value === undefined) return undefined;
    document.documentElement.dataset[name] = value;
    return () => void delete document.documentElement.dataset[name];
  }, [name, value]);
}
