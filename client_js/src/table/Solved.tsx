import "./solved.css";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { Icon } from "../ui/Icon";
import { keyOf } from "../ui/keys";
import { Confetti } from "./Confetti";

/** Long enough for the cards to get home and the headline to show. */
const SHORTEST_MS = 1600;
/** A longer gap than any between the taps of a fast player. */
const PAUSE_MS = 700;

interface Props {
  title?: string;
  note?: ComponentChildren;
  /** First among rivals, which earns the crown and the confetti. */
  crowned?: boolean;
  /** Called on a tap anywhere, or on a key. */
  onContinue?: () => void;
  /** The ways on. */
  children?: ComponentChildren;
}

/** Laid over a solved deal. It offers no way on until the taps that solved it have stopped. */
export function Solved({ title = t("Solved!"), note, crowned, onContinue, children }: Props) {
  const paused = usePause();
  const proceed = paused ? onContinue : undefined;
  useEffect(() => {
    if (!proceed) return;
    const onKey = (event: KeyboardEvent) => {
      const inControl = (event.target as Element).closest("input, dialog, a, button:not(.table-pile)");
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (inControl || isShortcut || !/^(.|enter|escape)$/.test(keyOf(event))) return;
      event.preventDefault();
      proceed();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [proceed]);
  return (
    // biome-ignore lint/a11y: the button inside, and any key, do the same
    <div class={crowned ? "solved crowned" : "solved"} onClick={proceed}>
      {crowned && <Confetti />}
      <div class="solved-medal">
        <div role="alert">
          {crowned && <Icon name="crown" />}
          <strong>{title}</strong>
          <p class="numeric">{note}</p>
        </div>
        <div class="solved-onward" inert={!paused}>
          {onContinue && (
            <button type="button" class="button gold">
              {t("Continue")}
            </button>
          )}
          {children}
        </div>
      </div>
    </div>
  );
}

/** Turns true, for good, once the player has left the screen and the keyboard alone for a moment. */
function usePause(): boolean {
  const [paused, setPaused] = useState(false);
  useEffect(() => {
    if (paused) return;
    const earliest = performance.now() + SHORTEST_MS;
    let timer: ReturnType<typeof setTimeout>;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => setPaused(true), Math.max(PAUSE_MS, earliest - performance.now()));
    };
    wait();
    const listening = new AbortController();
    for (const press of ["pointerdown", "keydown"]) addEventListener(press, wait, listening);
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, [paused]);
  return paused;
}
