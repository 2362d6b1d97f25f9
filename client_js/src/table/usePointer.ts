/** Taps and drags, by mouse, pen or any number of fingers. */

import { type Signal, useSignal } from "@preact/signals";
import type { TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import type { Board, Place } from "../rules";
import { type Aim, aimAt, pilesNear } from "./aim";
import type { Drag } from "./Cards";
import { type Choice, dropped, tapped } from "./choices";
import { pointsOf } from "./geometry";
import type { Geometry, Point } from "./layout";
import { marksFor } from "./marks";
import { cardsAt, type Grip, gripped, STOCK } from "./piles";

/** A press that strays less than this many pixels is a tap. */
const TAP_SLOP = 12;
/** A card starts to follow well before that, so that a drag never feels stuck. */
const DRAG_START = 4;
/** For this long after a tap moves a card, more taps there belong to the same double or triple tap. */
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_REACH = 24;

type Pointed = TargetedPointerEvent<HTMLElement>;

interface Press extends Aim {
  readonly from: Point;
  /** Whether it repeats the tap that made the last move. */
  readonly repeated: boolean;
  strayed: boolean;
}

interface Options {
  board: Board;
  geometry: Geometry | null;
  locked: boolean;
  /** The move that a hint is showing. */
  hinted: string | null;
  choose: (choice: Choice) => void;
}

export function usePointer({ board, geometry, locked, hinted, choose }: Options) {
  const drag: Signal<Drag | null> = useSignal(null);
  const presses = useRef(new Map<number, Press>()).current;
  const dragger = useRef<Press | null>(null);
  const lastTap = useRef<{ at: Point; time: number } | null>(null);

  function onPointerDown(event: Pointed) {
    // A first finger proves that no other is down, whatever events went missing.
    if (event.isPrimary) for (const id of presses.keys()) release(id);
    if (!geometry || locked || event.button !== 0) return;
    const from = pointOf(event);
    const aim = aimAt(geometry, board, from);
    if (!aim) return;
    const tap = board.lastMove === "D" ? null : lastTap.current;
    const repeated =
      tap !== null && event.timeStamp - tap.time < DOUBLE_TAP_MS && distance(from, tap.at) < DOUBLE_TAP_REACH;
    presses.set(event.pointerId, { ...aim, from, repeated, strayed: false });
    // The stock cannot be dragged, and to end a capture the browser lays the page out at once.
    if (aim.place !== STOCK) event.currentTarget.setPointerCapture(event.pointerId);
  }

  function onPointerMove(event: Pointed) {
    const press = presses.get(event.pointerId);
    const at = pointOf(event);
    if (event.pointerType === "mouse")
      event.currentTarget.style.cursor = press
        ? cursorOn(press, "grabbing")
        : cursorOn(geometry && aimAt(geometry, board, at), "grab");
    if (!press) return;
    press.strayed ||= distance(at, press.from) > TAP_SLOP;
    const grip = gripOf(press);
    if (grip && distance(at, press.from) > DRAG_START) dragger.current ??= press;
    if (dragger.current !== press) return;
    const by = { x: at.x - press.from.x, y: at.y - press.from.y };
    drag.value = grip && { cards: gripped(board.position, grip), by, over: landing(drop(grip, press, at)) };
  }

  function onPointerUp(event: Pointed) {
    const press = release(event.pointerId);
    if (!press || !geometry) return;
    if (press.place === STOCK) return choose({ move: "D" });
    const at = pointOf(event);
    if (press.strayed || distance(at, press.from) > TAP_SLOP) {
      const grip = gripOf(press);
      const choice = grip && drop(grip, press, at);
      if (choice) choose(choice);
    } else if (
      press.slot !== undefined &&
      !press.repeated &&
      cardsAt(board.position, press.place).includes(press.slot)
    ) {
      const choice = tapped(board, { place: press.place, slot: press.slot }, hinted);
      if ("move" in choice) lastTap.current = { at, time: event.timeStamp };
      choose(choice);
    }
  }

  function release(id: number): Press | undefined {
    const press = presses.get(id);
    presses.delete(id);
    if (dragger.current === press) {
      dragger.current = null;
      drag.value = null;
    }
    return press;
  }

  /** What a press holds now. Another finger, or the server, may have changed the board since it began. */
  function gripOf({ place, slot }: Aim): Grip | null {
    if (locked || place === STOCK || slot === undefined) return null;
    return gripped(board.position, { place, slot }).length ? { place, slot } : null;
  }

  function cursorOn(aim: Aim | null, hand: string): string {
    if (aim?.place === STOCK && !locked) return "pointer";
    return aim && gripOf(aim) ? hand : "";
  }

  function drop(grip: Grip, { from }: Press, at: Point): Choice | null {
    const index = cardsAt(board.position, grip.place).indexOf(grip.slot);
    const home = geometry && pointsOf(geometry, board, grip.place)[index];
    if (!geometry || !home) return null;
    const x = home.x + at.x - from.x + geometry.cardWidth / 2;
    const y = home.y + at.y - from.y + geometry.cardHeight / 2;
    return dropped(board, grip, pilesNear(geometry, board, { x, y }));
  }

  function landing(choice: Choice | null): Place | undefined {
    return choice && "move" in choice ? marksFor(board, choice.move).target : undefined;
  }

  const abandon = (event: Pointed) => void release(event.pointerId);
  const handlers = {
    onPointerDown,
    onPointerMove,
    onPointerUp,
    onPointerCancel: abandon,
    onPointerLeave: abandon,
    onLostPointerCapture: abandon,
    // Otherwise Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
    onTouchMove: (event: Event) => event.preventDefault(),
    onContextMenu: (event: Event) => event.preventDefault(),
    onTouchStart: preventGestures,
  };
  return { drag, handlers, isPressed: () => presses.size > 0 };
}

/** A tap's gestures and mouse events would hold up the move's first frame. They are needed only to blur a text field. */
function preventGestures(event: Event): void {
  if (!(document.activeElement instanceof HTMLInputElement)) event.preventDefault();
}

function pointOf(event: Pointed): Point {
  const felt = event.currentTarget.getBoundingClientRect();
  return { x: event.clientX - felt.left, y: event.clientY - felt.top };
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
