/** Where the cards of a position lie. */

import {
  FIRST_CELL,
  FIRST_FOUNDATION,
  GAMES,
  isCell,
  isTableau,
  type Place,
  type Situation,
  WASTE,
} from "../rules";
import type { Box, Geometry, Point } from "./layout";
import { cardsAt, faceDownAt, STOCK } from "./piles";

/** In card widths. */
const TIGHTEST_FACE_DOWN_STEP = 0.08;
/** In pixels. Closer than this, ranks are too small to read. */
const LEGIBLE_STEP = 15;

/** Where the bottom card of a pile lies. */
export function spotOf({ tableau, foundations, cells, stock, waste }: Geometry, place: Place): Point {
  if (place === STOCK) return stock;
  if (isCell(place)) return cells[place - FIRST_CELL] ?? stock;
  return (isTableau(place) ? tableau[place] : foundations[place - FIRST_FOUNDATION]) ?? waste;
}

/** Where each card of a pile lies, bottom card first. */
export function pointsOf(geometry: Geometry, { game, position }: Situation, place: Place): Point[] {
  const { x, y } = spotOf(geometry, place);
  const pile = cardsAt(position, place);
  if (isTableau(place)) {
    const down = faceDownAt(position, place);
    const [downStep, upStep] = stepsBelow(y, geometry, down, pile.length - down - 1);
    return pile.map((_, index) => ({
      x,
      y: Math.round(y + Math.min(index, down) * downStep + Math.max(index - down, 0) * upStep),
    }));
  }
  const firstFanned = place === WASTE ? Math.max(pile.length - GAMES[game].draw, 0) : pile.length;
  return pile.map((_, index) => {
    const fanned = Math.max(index - firstFanned, 0);
    return { x: x + fanned * geometry.fan.x, y: y + fanned * geometry.fan.y };
  });
}

/** The box around all the cards of a pile, or around its empty spot. */
export function boxOf(geometry: Geometry, now: Situation, place: Place): Box {
  const first = spotOf(geometry, place);
  const last = pointsOf(geometry, now, place).at(-1) ?? first;
  return {
    ...first,
    width: last.x - first.x + geometry.cardWidth,
    height: last.y - first.y + geometry.cardHeight,
  };
}

/**
 * How far apart covered cards lie. When room runs short, the face-down ones give way first. At the very last, the
 * foot of the top card slips under the stock's order.
 */
function stepsBelow(top: number, geometry: Geometry, down: number, up: number): [down: number, up: number] {
  const { cardWidth, cardHeight, steps, order } = geometry;
  const clear = order.y - top - cardHeight - cardWidth * 0.06;
  const room = Math.min(Math.max(clear, up * LEGIBLE_STEP), clear + order.height);
  const spare = down ? (room - up * steps.up) / down : 0;
  const downStep = Math.max(Math.min(spare, steps.down), cardWidth * TIGHTEST_FACE_DOWN_STEP);
  return [downStep, up > 0 ? Math.min(steps.up, (room - down * downStep) / up) : 0];
}
