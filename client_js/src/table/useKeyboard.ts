/** Play by naming piles: the first is picked up, and the second is where it goes. */

import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { list, t } from "../i18n";
import {
  type Board,
  cellsOf,
  FOUNDATION,
  FOUNDATIONS,
  isFoundation,
  type Place,
  type Position,
  pileAt,
  tableauOf,
  WASTE,
} from "../rules";
import { keyOf } from "../ui/keys";
import { preferences } from "../ui/preferences";
import { type Choice, headOf, putOn, tapped } from "./choices";
import { marksFor } from "./marks";
import { type Grip, gripped, hasStock, keyFor, STOCK } from "./piles";
import { useStable } from "./useStable";
import { pileWords, slotWords } from "./words";

interface Options {
  board: Board;
  locked: boolean;
  /** The move that a hint is showing. */
  hinted: string | null;
  choose: (choice: Choice) => void;
  say: (text: string) => void;
  /** What other keys do. */
  commands: Record<string, (() => void) | undefined>;
}

/** Whether a key has been pressed at a table since the page opened. */
const keysUsed = signal(false);

export function useKeyboard({ board, locked, hinted, choose, say, commands }: Options) {
  const [picked, setPicked] = useState<{ grip: Grip; from: Position } | null>(null);
  // Any move that disturbs the pile, by whatever hand, puts it down.
  const undisturbed =
    picked && pileAt(picked.from, picked.grip.place) === pileAt(board.position, picked.grip.place);
  const held = undisturbed && !locked ? picked.grip : null;
  if (picked && !held) setPicked(null);

  function hold(grip: Grip) {
    setPicked({ grip, from: board.position });
    const cards = gripped(board.position, grip).map((slot) => slotWords(board, slot));
    say(t("Holding {cards}.", { cards: list(cards) }));
  }

  function pickUp(place: Place) {
    const grip = headOf(board, place);
    return grip ? hold(grip) : say(pileWords(board, place));
  }

  /** Leaves the lowest held card on its pile. That matters where an empty pile would take any part of a run. */
  function holdFewer(grip: Grip) {
    hold({ ...grip, slot: gripped(board.position, grip)[1] ?? grip.slot });
  }

  function selectPile(place: Place) {
    if (locked) return;
    if (!held && place !== STOCK) return pickUp(place);
    setPicked(null);
    if (!held || place === STOCK) return choose({ move: "D" });
    choose(place === held.place ? bestFor(held) : putOn(board, held, place));
  }

  /** As a tap on the top card if that moves it, and otherwise as a tap on the head of the run. */
  function bestFor(grip: Grip): Choice {
    const marked = marksFor(board, hinted).cards;
    if (hinted && gripped(board.position, grip).some((slot) => marked.includes(slot)))
      return { move: hinted };
    const banking = isFoundation(grip.place) ? null : putOn(board, grip, FOUNDATION);
    return banking && "move" in banking ? banking : tapped(board, grip);
  }

  /** With a card in hand this is its foundation. Otherwise it picks up each foundation's card in turn. */
  function selectFoundation() {
    if (held && !isFoundation(held.place)) return selectPile(FOUNDATION);
    const next = FOUNDATIONS.find(
      (place) => place > (held?.place ?? 0) && pileAt(board.position, place).length,
    );
    if (next !== undefined) return pickUp(next);
    putDown();
  }

  function putDown() {
    setPicked(null);
    if (held) say(t("Put down."));
  }

  function actionFor(event: KeyboardEvent): (() => void) | undefined {
    const key = keyOf(event);
    const within = (selector: string) => event.target instanceof Element && event.target.closest(selector);
    if (event.altKey || within("input, textarea, select, dialog")) return undefined;
    if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? commands.u : undefined;
    keysUsed.value = true;
    if (key === "escape") return held ? putDown : undefined;
    if (key === "backspace") return held ? () => holdFewer(held) : undefined;
    if (!preferences.shortcuts.value || (key === " " && within("button, a, summary"))) return undefined;
    const stockKeys: Record<string, Place> = hasStock(board.game) ? { d: STOCK, " ": STOCK, w: WASTE } : {};
    const place =
      [...tableauOf(board.game), ...cellsOf(board.game)].find((each) => keyFor(each) === key) ??
      stockKeys[key];
    if (place !== undefined) return () => selectPile(place);
    return key === "f" ? selectFoundation : commands[key];
  }

  const onKeyDown = useStable((event: KeyboardEvent) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
  useLayoutEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  return { held, keysUsed: keysUsed.value, selectPile: useStable(selectPile) };
}
