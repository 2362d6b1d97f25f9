import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Playback } from "./playback";

/** A hidden tab gets no frames, and should not leap ahead on its return. */
const LONGEST_FRAME_MS = 250;

const KEYS: Record<string, (playback: Playback, stride: number) => void> = {
  " ": (playback) => playback.toggle(),
  ArrowLeft: (playback, stride) => playback.step(-stride),
  ArrowRight: (playback, stride) => playback.step(stride),
  Home: (playback) => playback.goTo(0),
  End: (playback) => playback.goTo(playback.frames),
};

/** Runs a playback while it is playing, and lets the keyboard drive it. */
export function useControls(playback: Playback): void {
  const playing = playback.playing.value;
  useEffect(() => {
    if (!playing) return;
    let before: number | undefined;
    let request = requestAnimationFrame(function tick(now) {
      request = requestAnimationFrame(tick);
      // A pause takes effect before this effect is cleaned up.
      if (playback.playing.peek()) playback.advance(Math.min(now - (before ?? now), LONGEST_FRAME_MS));
      before = now;
    });
    return () => cancelAnimationFrame(request);
  }, [playback, playing]);

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const act = KEYS[event.key];
      if (!act || event.altKey || event.ctrlKey || event.metaKey || isTakenBy(event.target, event.key))
        return;
      event.preventDefault();
      act(playback, event.shiftKey ? 10 : 1);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [playback]);
}

function isTakenBy(target: EventTarget | null, key: string): boolean {
  const owners = `dialog, select, textarea, input:not([type=range])${key === " " ? ", button" : ""}`;
  return target instanceof Element && target.closest(owners) !== null;
}
