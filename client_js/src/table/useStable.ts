import { useRef } from "preact/hooks";

/** One function for a component's whole life, which calls the newest `handler`. */
export function useStable<Args extends unknown[], Result>(handler: (...args: Args) => Result) {
  const newest = useRef(handler);
  newest.current = handler;
  return useRef((...args: Args) => newest.current(...args)).current;
}
