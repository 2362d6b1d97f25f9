import { useEffect } from "preact/hooks";

/** Keeps the screen on for someone who is thinking or watching, where the browser allows it. */
export function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | null> | undefined;
    // Hiding the page releases the lock.
    const hold = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => null);
    };
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      lock?.then((held) => held?.release());
    };
  }, []);
}
