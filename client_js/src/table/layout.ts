/** Where the parts of a table lie in a box of a given size. Lengths are pixels; constants are card widths. */

import { GAMES, type GameId } from "../rules";
import { STRIP } from "./art/shapes";
import { hasStock } from "./piles";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** What a table that is played on needs, beyond one that is only looked at. */
export interface PlayOptions {
  readonly hand: "left" | "right";
  /** Whether the stock stays at the top left, even on a phone. */
  readonly classic: boolean;
  /** Whether the stock's order is shown. */
  readonly showsOrder: boolean;
}

/**
 * `classic` has the stock, the cells and the foundations above the tableau. In a low box they are `flanked` beside it.
 * A phone that is `upright` or `sideways` has the stock and the waste, or else the cells, in the bottom corner, under
 * the thumb.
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
  readonly cells: readonly Point[];
  /** In a game with no stock, this is only where the deck waits to be dealt. */
  readonly stock: Point;
  readonly waste: Point;
  /** From one card of a draw to the next. */
  readonly fan: Point;
  /** Where the tableau ends and the stock's order begins. That has no height if it is not shown. */
  readonly order: Box;
  /** On an upright phone the tools lie on the felt, beside the piles under the thumb. */
  readonly tools?: Box;
}

const CARD_HEIGHT = 1.4;
const FAN_STEP = 0.46;
/** The heights at which a 19-card column still shows over half of every strip. */
const HEIGHT_NEEDED = { classic: 7.4, flanked: 6.2, upright: 9, sideways: 6 };
const WIDEST_CARD = 150;
const WIDEST_SMALL_CARD = 66;
/** A phone's shorter side is less than this. */
const PHONE = 520;
/** The room for a pile's number or a cell's letter. */
const LABEL_HEIGHT = 16;
/** A narrower card has no room for a number above it. */
export const NARROWEST_NUMBERED = 28;

function layoutFor(width: number, height: number, play?: PlayOptions): Layout {
  const underThumb = play && !play.classic;
  // A low box gives up the usual arrangement sooner, since every pixel of height counts there.
  if (height < PHONE && width / height > 1.25) return underThumb ? "sideways" : "flanked";
  if (width < PHONE && underThumb && height / width > 1.1) return "upright";
  return width / height > 1.55 && !play?.classic ? "flanked" : "classic";
}

/** The stock's order takes one row, or two of larger cards where a tall phone has the room. */
function orderHeight(width: number, height: number): number {
  if (width < PHONE && height / width > 1.75) return 100;
  return Math.min(width, height) < PHONE ? 38 : 54;
}

export function geometryFor(game: GameId, width: number, height: number, play?: PlayOptions): Geometry {
  const layout = layoutFor(width, height, play);
  const { cells, draw } = GAMES[game];
  const piles = GAMES[game].piles.length;
  const stocked = hasStock(game);
  const beside = layout === "flanked" || layout === "sideways";
  // Above the tableau, the stock and the waste take three columns. Beside it they take one, and so do the cells.
  const firstCell = stocked ? (beside ? 1 : 3) : 0;
  const flank = (stocked && cells ? 1 : 0) + (layout === "flanked" ? 1.2 : 1.1);
  const columns = beside ? piles + 2 * flank : Math.max(piles, firstCell + cells + 4);
  const firstPile = (columns - piles) / 2;
  const ordering = play?.showsOrder ? orderHeight(width, height) : 0;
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
  const each = (length: number, point: (index: number) => Point) =>
    Array.from({ length }, (_, index) => point(index));
  const across = (count: number, first: number, y: number) => each(count, (index) => at(first + index, y));
  const span = (first: number, count: number, y: number, height: number) => ({
    ...at(first, y),
    width: Math.round((count - 1) * pitch + cardWidth),
    height,
  });
  const labels = cardWidth < NARROWEST_NUMBERED ? 0 : LABEL_HEIGHT;
  const orderAbove = (bottom: number) => span(firstPile, piles, bottom - ordering, ordering);
  const steps = { up: strip, down: cardWidth * 0.17 };
  const order = orderAbove(height);
  const shared = { layout, width, height, cardWidth, cardHeight, small, strip, steps, order };
  const lefty = play?.hand === "left";

  if (beside) {
    const flanked = layout === "flanked";
    const margin = Math.floor(cardWidth * (flanked ? 0.12 : 0.07));
    const row = (index: number) => margin + index * (cardHeight + margin);
    const fromNear = (column: number) => (flanked || lefty ? column : columns - 1 - column);
    const corner = height - cardHeight - 2 * margin;
    const cellsTop = flanked ? 0 : corner - row(cells - 1);
    return {
      ...shared,
      tableau: across(piles, firstPile, Math.max(margin, labels)),
      foundations: each(4, (index) => at(fromNear(columns - 1), row(index))),
      cells: each(cells, (index) => at(fromNear(firstCell), cellsTop + row(index))),
      stock: at(fromNear(0), flanked ? margin : corner),
      waste: at(fromNear(0), flanked ? row(1) : corner - row(1) - (draw - 1) * strip),
      fan: { x: 0, y: strip },
    };
  }

  const margin = Math.max(Math.round(cardWidth * 0.18), cells && play && layout === "classic" ? labels : 0);
  const top = margin + cardHeight + Math.max(Math.round(cardWidth * 0.24), labels);
  const fan = { x: Math.round(cardWidth * FAN_STEP), y: 0 };
  /** A tall phone spreads its columns, for the finger, over what a run from King to Ace leaves spare. */
  const spreadTo = (bottom: number) => {
    const up = Math.min(Math.max((bottom - top - cardHeight) / 12, strip), cardWidth * 0.6);
    return { up, down: up * 0.6 };
  };
  if (layout === "classic") {
    return {
      ...shared,
      steps: play && width < PHONE ? spreadTo(order.y) : steps,
      tableau: across(piles, firstPile, top),
      foundations: across(4, columns - 4, margin),
      // The cells close up, so that a gap sets them apart from the foundations.
      cells: each(cells, (index) => at(firstCell + (index * cardWidth * 1.04) / pitch, margin)),
      stock: at(0, margin),
      waste: at(1, margin),
      fan,
    };
  }

  const bottomRow = height - cardHeight - margin;
  const uprightOrder = orderAbove(bottomRow - margin / 2);
  /** The first of `count` columns, mirrored for the left hand. */
  const handed = (first: number, count: number) => (lefty ? columns - first - count : first);
  const tools = columns - (stocked ? (draw > 1 ? 3.2 : 2.3) : cells + 0.2);
  return {
    ...shared,
    steps: spreadTo(uprightOrder.y),
    tableau: across(piles, firstPile, top),
    foundations: across(4, handed(columns - 4, 4), margin),
    cells: across(cells, handed(stocked ? firstCell : columns - cells, cells), stocked ? margin : bottomRow),
    stock: at(handed(columns - 1, 1), bottomRow),
    waste: at(lefty ? 1.1 : columns - 2.1 - ((draw - 1) * fan.x) / pitch, bottomRow),
    fan,
    order: uprightOrder,
    tools: span(handed(0, tools), tools, bottomRow, cardHeight),
  };
}

export const boxStyle = ({ x, y, width, height }: Box) => ({
  translate: `${x}px ${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});
