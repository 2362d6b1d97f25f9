/** Where the parts of a table lie in a box of a given size. Lengths are pixels; constants are card widths. */

import { STRIP } from "./art/shapes";
import { PILES } from "./piles";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** What a table that is played on needs, beyond one that is only looked at. */
export interface Seating {
  readonly hand: "left" | "right";
  /** How many cards a draw turns. */
  readonly draw: number;
  /** Whether the stock's order is shown. */
  readonly ordered: boolean;
}

/**
 * `classic` has the stock and foundations above the tableau. In a low box they are `flanked` beside it. A phone that
 * is `upright` or `sideways` has the stock and the waste in the bottom corner, under the thumb.
 */
type Layout = "classic" | "flanked" | "upright" | "sideways";

export interface Geometry {
  readonly layout: Layout;
  readonly width: number;
  readonly height: number;
  readonly cardWidth: number;
  readonly cardHeight: number;
  readonly small: boolean;
  /** The depth of the strip that names a card. */
  readonly strip: number;
  /** How far apart covered cards lie when there is room. */
  readonly steps: { readonly up: number; readonly down: number };
  readonly tableau: readonly Point[];
  readonly foundations: readonly Point[];
  readonly stock: Point;
  readonly waste: Point;
  /** From one card of a draw to the next. */
  readonly fan: Point;
  /** Where the tableau ends and the stock's order begins. That has no height if it is not shown. */
  readonly order: Box;
  /** On an upright phone the tools lie on the felt: those used often by the waste, and the rest out of the way. */
  readonly tools?: { readonly often: Box; readonly seldom: Box };
}

const CARD_HEIGHT = 1.4;
const FAN_STEP = 0.46;
/** The heights at which a 19-card column still shows over half of every strip. */
const HEIGHT_NEEDED = { classic: 7.4, flanked: 6.2, upright: 9, sideways: 6 };
const COLUMNS = { classic: PILES, flanked: PILES + 2.4, upright: PILES, sideways: PILES + 2.2 };
const WIDEST_CARD = 150;
const WIDEST_SMALL_CARD = 66;
/** A phone's shorter side is less than this. */
const PHONE = 520;
const NUMBER_HEIGHT = 14;
/** A narrower card has no room for a number above it. */
export const NARROWEST_NUMBERED = 28;

function layoutFor(width: number, height: number, seated: boolean): Layout {
  // A low box gives up the usual arrangement sooner, since every pixel of height counts there.
  if (height < PHONE && width / height > 1.25) return seated ? "sideways" : "flanked";
  if (width < PHONE && seated && height / width > 1.1) return "upright";
  return width / height > 1.55 ? "flanked" : "classic";
}

/** The stock's order takes one row, or two of larger cards where a tall phone has the room. */
function orderHeight(layout: Layout, width: number, height: number): number {
  if (layout === "upright" && height / width > 1.85) return 100;
  return Math.min(width, height) < PHONE ? 38 : 54;
}

export function geometryFor(width: number, height: number, seating?: Seating): Geometry {
  const layout = layoutFor(width, height, seating !== undefined);
  const columns = COLUMNS[layout];
  const ordering = seating?.ordered ? orderHeight(layout, width, height) : 0;
  const tightPitch = width < 500 || layout === "sideways" ? 1.06 : 1.12;
  const cardWidth = Math.floor(
    Math.min(width / (columns * tightPitch + 0.06), height / HEIGHT_NEEDED[layout], WIDEST_CARD),
  );
  const cardHeight = Math.round(cardWidth * CARD_HEIGHT);
  const small = cardWidth <= WIDEST_SMALL_CARD;
  const strip = Math.floor(cardWidth * (small ? STRIP.small : STRIP.large));
  const pitch = Math.min(cardWidth * 1.2, (width + cardWidth) / (columns + 1));
  const left = (width - (columns - 1) * pitch - cardWidth) / 2;
  const at = (column: number, y: number) => ({ x: Math.round(left + column * pitch), y: Math.round(y) });
  const across = (count: number, first: number, y: number) =>
    Array.from({ length: count }, (_, index) => at(first + index, y));
  const numbers = cardWidth < NARROWEST_NUMBERED ? 0 : NUMBER_HEIGHT;
  const indent = (columns - PILES) / 2;
  const orderAbove = (bottom: number) => ({
    ...at(indent, bottom - ordering),
    width: Math.round((PILES - 1) * pitch + cardWidth),
    height: ordering,
  });
  const steps = { up: strip, down: cardWidth * 0.17 };
  const shared = {
    layout,
    width,
    height,
    cardWidth,
    cardHeight,
    small,
    strip,
    steps,
    order: orderAbove(height),
  };
  const lefty = seating?.hand === "left";
  const fanned = (seating?.draw ?? 1) - 1;

  if (layout === "flanked" || layout === "sideways") {
    const margin = Math.floor(cardWidth * (layout === "flanked" ? 0.12 : 0.07));
    const row = (index: number) => margin + index * (cardHeight + margin);
    const [near, far] = layout === "flanked" || lefty ? [0, columns - 1] : [columns - 1, 0];
    const corner = height - cardHeight - 2 * margin;
    return {
      ...shared,
      tableau: across(PILES, indent, Math.max(margin, numbers + 2)),
      foundations: [0, 1, 2, 3].map((index) => at(far, row(index))),
      stock: at(near, layout === "flanked" ? margin : corner),
      waste: at(near, layout === "flanked" ? row(1) : corner - row(1) - fanned * strip),
      fan: { x: 0, y: strip },
    };
  }

  const margin = Math.round(cardWidth * 0.18);
  const top = margin + cardHeight + Math.max(Math.round(cardWidth * 0.24), numbers + 2);
  const fan = { x: Math.round(cardWidth * FAN_STEP), y: 0 };
  if (layout === "classic") {
    const [tableau, foundations] = [across(PILES, 0, top), across(4, 3, margin)];
    return { ...shared, tableau, foundations, stock: at(0, margin), waste: at(1, margin), fan };
  }

  const dock = height - cardHeight - margin;
  const order = orderAbove(dock - margin / 2);
  // A tall phone brings its columns down towards the thumb, with what a run from King to Ace leaves spare.
  const spare = Math.max(order.y - top - cardHeight - 12 * strip, 0);
  const up = Math.min(strip + spare / 12, cardWidth * 0.6);
  const span = (first: number, count: number, y: number) => ({
    ...at(lefty ? PILES - first - count : first, y),
    width: Math.round((count - 1) * pitch + cardWidth),
    height: cardHeight,
  });
  return {
    ...shared,
    steps: { up, down: up * 0.6 },
    tableau: across(PILES, 0, top + spare * 0.7),
    foundations: across(4, lefty ? 0 : 3, margin),
    stock: at(lefty ? 0 : 6, dock),
    waste: at(lefty ? 1.1 : 4.9 - (fanned * fan.x) / pitch, dock),
    fan,
    order,
    tools: { often: span(0, fanned ? 3.8 : 4.7, dock), seldom: span(0, 3, margin) },
  };
}

export const boxStyle = ({ x, y, width, height }: Box) => ({
  translate: `${x}px ${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});
