/** How each of the 52 cards is drawn. CSS transitions carry a card from one sprite to its next. */

import {
  type Board,
  type Card,
  cardIn,
  DECK_SIZE,
  GAMES,
  isFoundation,
  isTableau,
  isWon,
  type Place,
  rank,
  SLOTS,
  type Slot,
  WASTE,
} from "../rules";
import { pointsOf, spotOf } from "./geometry";
import type { Geometry, Point } from "./layout";
import { cardsAt, faceDownAt, placesOf, STOCK } from "./piles";

export interface Sprite extends Point {
  readonly slot: Slot;
  readonly place: Place;
  /** A card is turning while it lies face up but the server has yet to say which it is. */
  readonly side: "up" | "down" | "turning";
  /** Null unless it is face up. */
  readonly card: Card | null;
  /** How much of its top strip shows, up to 1. */
  readonly showing: number;
  /** Covered from the side, as in the fan of a draw of three. */
  readonly fanned: boolean;
  /** Squarely on another card, where a shadow would only darken the one below. */
  readonly stacked: boolean;
  /** Squarely under another card. */
  readonly covered: boolean;
  /** So deep in a stack that it cannot show, even while the cards above it are still landing. */
  readonly buried: boolean;
  readonly z: number;
  readonly angle: number;
  /** Whether it came to this side while being watched. */
  readonly flipped: boolean;
  /** Milliseconds to wait before moving. */
  readonly delay: number;
}

/** How many cards a quick hand can have in the air over one pile. */
const IN_FLIGHT = 2;
const DEAL_STAGGER = 11;
const HOME_STAGGER = 24;
const RING_STAGGER = 14;

/** The sprites by slot. One that has not changed since `before` is the same object. */
export function spritesFor(geometry: Geometry, board: Board, before: readonly Sprite[] = []): Sprite[] {
  const sprites = isUndealt(board)
    ? deck(geometry)
    : placesOf(board.game).flatMap((place) => pileSprites(geometry, board, place));
  const delays = delaysFor(board, sprites, before);
  // A card that changes pile rises above all the others, so it never slides under one on its way.
  let highest = Math.max(0, ...before.map(({ z }) => z));
  let below: Sprite | undefined;
  const bySlot: Sprite[] = [];
  for (const due of sprites) {
    const old = before[due.slot];
    const sprite = old?.place === due.place ? withoutUnseenChanges(old, due) : due;
    const floor = below?.place === sprite.place ? below.z : 0;
    const z = old?.place === sprite.place && old.z > floor ? old.z : ++highest;
    const flipped = old !== undefined && flips(old, sprite);
    const next = { ...sprite, z, flipped, delay: delays.get(sprite.slot) ?? 0 };
    below = old && looksAlike(old, next) ? old : next;
    bySlot[sprite.slot] = below;
  }
  return bySlot;
}

/** A card that is drawn, or goes back to the stock, only slides. Those moves cost the most to paint. */
function flips(old: Sprite, due: Sprite): boolean {
  if (due.buried || due.place === STOCK || (due.place === WASTE && old.place === STOCK)) return false;
  return old.side !== due.side || old.flipped;
}

/** Leaves out the changes to a card that nobody would see, which are most of the work of a draw. */
function withoutUnseenChanges(old: Sprite, due: Sprite): Sprite {
  // One back looks like another, so the stock's bottom card can stand for those that are buried.
  if (due.place === STOCK) return { ...due, buried: due.buried || (old.buried && due.stacked) };
  return due.covered ? { ...due, fanned: old.fanned } : due;
}

/** The first frame of a change. A card that is only being covered up can wait for the second. */
export function firstFrame(before: readonly Sprite[], sprites: readonly Sprite[]): Sprite[] {
  return sprites.map((due) => {
    const old = before[due.slot];
    return due.covered && old && !old.buried && old.z === due.z && old.side === due.side ? old : due;
  });
}

/** A won game's cards, spread in a ring suit by suit. */
export function ring({ width, height, cardWidth, cardHeight }: Geometry, won: readonly Sprite[]): Sprite[] {
  const radius = Math.min(width, height) / 2 - cardHeight * 0.62;
  const order = won.toSorted((a, b) => a.place - b.place || a.z - b.z);
  const highest = Math.max(...won.map(({ z }) => z));
  return won.map((sprite) => {
    const index = order.indexOf(sprite);
    const turn = (index + 1) / DECK_SIZE - 1;
    return {
      ...sprite,
      x: (width - cardWidth) / 2 + radius * Math.sin(turn * 2 * Math.PI),
      y: (height - cardHeight) / 2 - radius * Math.cos(turn * 2 * Math.PI),
      angle: turn * 360,
      z: highest + 1 + index,
      stacked: false,
      delay: (DECK_SIZE - index) * RING_STAGGER,
    };
  });
}

export const isUndealt = ({ known, moves }: Board): boolean => !moves && known.every((card) => card === null);

const AT_REST = {
  showing: 1,
  fanned: false,
  covered: false,
  buried: false,
  z: 0,
  angle: 0,
  flipped: false,
  delay: 0,
};

function deck(geometry: Geometry): Sprite[] {
  const spot = spotOf(geometry, STOCK);
  // Dealt from underneath, so that the stock hides the cards that are waiting their turn.
  return SLOTS.map((slot, index) => {
    return { ...AT_REST, ...spot, slot, place: STOCK, side: "down", card: null, stacked: index > 0 };
  });
}

function pileSprites(geometry: Geometry, board: Board, place: Place): Sprite[] {
  const points = pointsOf(geometry, board, place);
  const down = faceDownAt(board.position, place);
  const won = isWon(board.position);
  return cardsAt(board.position, place).map((slot, index) => {
    const [under, point = spotOf(geometry, place), over] = [
      points[index - 1],
      points[index],
      points[index + 1],
    ];
    const card = index < down ? null : cardIn(board.known, slot);
    const stacked = under?.x === point.x && under.y === point.y;
    const strip = over && isTableau(place) ? Math.min((over.y - point.y) / geometry.strip, 1) : 1;
    return {
      ...AT_REST,
      x: point.x,
      y: point.y,
      slot,
      place,
      card,
      side: index < down ? "down" : card === null ? "turning" : "up",
      showing: card === null ? 1 : strip,
      fanned: over !== undefined && over.x > point.x,
      stacked,
      covered: over?.x === point.x && over.y === point.y,
      // A finish sends whole suits home at once, and each card must be seen on its way.
      buried: stacked && index < points.length - GAMES[board.game].draw - IN_FLIGHT && !won,
    };
  });
}

/** A deal, and a finish of many moves at once, go card by card. Everything else moves at once. */
function delaysFor(board: Board, sprites: Sprite[], before: readonly Sprite[]): Map<Slot, number> {
  const moved = sprites.filter(({ slot, place }) => before[slot] && before[slot].place !== place);
  const staggered = (order: Sprite[], stagger: number) =>
    new Map(order.map(({ slot }, index) => [slot, index * stagger]));
  if (before.every(({ place }) => place === STOCK)) {
    return staggered(
      moved.toSorted((a, b) => a.y - b.y || a.x - b.x),
      DEAL_STAGGER,
    );
  }
  if (!isWon(board.position)) return new Map();
  const height = ({ card }: Sprite) => rank(card ?? 0);
  const homing = moved.filter(({ place }) => isFoundation(place));
  return staggered(
    homing.toSorted((a, b) => height(a) - height(b)),
    HOME_STAGGER,
  );
}

const LOOKS = ["x", "y", "z", "place", "side", "card", "showing", "fanned", "stacked", "buried"] as const;

const looksAlike = (a: Sprite, b: Sprite): boolean => LOOKS.every((key) => a[key] === b[key]);
