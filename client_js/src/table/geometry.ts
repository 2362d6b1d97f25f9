/** Where piles and cards lie in a box of a given size. Lengths are pixels; constants are card widths. */

import { FIRST_FOUNDATION, GAMES, PILES, type Place, type Situation, WASTE } from "../rules";
import { STRIP } from "./art/shapes";
import { cardsAt, faceDownAt, isTableau, STOCK } from "./piles";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export interface Geometry {
  readonly width: number;
  readonly height: number;
  readonly cardWidth: number;
  readonly cardHeight: number;
  readonly small: boolean;
  /** How much of a covered card shows when there is room. */
  readonly strip: number;
  /** In a low box the stock and foundations flank the tableau, which then has the whole height. */
  readonly flanked: boolean;
  /** From one column to the next. */
  readonly pitch: number;
  readonly left: number;
  readonly margin: number;
  readonly tableauTop: number;
}

const CARD_HEIGHT = 1.4;
const FAN_STEP = 0.46;
const FACE_DOWN_STEP = 0.17;
const TIGHTEST_FACE_DOWN_STEP = 0.08;
/** The heights at which a 19-card column still shows over half of every strip. */
const HEIGHT_NEEDED = { stacked: 7.4, flanked: 6.2 };
const WIDEST_CARD = 150;
const WIDEST_SMALL_CARD = 66;

export function geometryFor(width: number, height: number): Geometry {
  // A low box gives up the usual arrangement sooner, since every pixel of height counts there.
  const flanked = width / height > (height < 520 ? 1.25 : 1.55);
  const columns = flanked ? PILES + 2.4 : PILES;
  const tightPitch = width < 500 ? 1.06 : 1.12;
  const cardWidth = Math.floor(
    Math.min(
      width / (columns * tightPitch + 0.06),
      height / HEIGHT_NEEDED[flanked ? "flanked" : "stacked"],
      WIDEST_CARD,
    ),
  );
  const cardHeight = Math.round(cardWidth * CARD_HEIGHT);
  const pitch = Math.min(cardWidth * 1.2, (width + cardWidth) / (columns + 1));
  const margin = Math.round(cardWidth * (flanked ? 0.12 : 0.18));
  const left = (width - (columns - 1) * pitch - cardWidth) / 2;
  const tableauTop = flanked ? margin : margin + cardHeight + Math.round(cardWidth * 0.24);
  const small = cardWidth <= WIDEST_SMALL_CARD;
  const strip = Math.floor(cardWidth * (small ? STRIP.small : STRIP.large));
  return { width, height, cardWidth, cardHeight, small, strip, flanked, pitch, left, margin, tableauTop };
}

/** Where the bottom card of a pile lies. */
export function spotOf(geometry: Geometry, place: Place): Point {
  const { flanked, left, pitch, margin, cardHeight, tableauTop } = geometry;
  const at = (column: number, y: number) => ({ x: Math.round(left + column * pitch), y });
  const row = (index: number) => margin + index * (cardHeight + margin);
  if (isTableau(place)) return at(flanked ? place + 1.2 : place, tableauTop);
  if (place === STOCK) return at(0, margin);
  if (place === WASTE) return flanked ? at(0, row(1)) : at(1, margin);
  const index = place - FIRST_FOUNDATION;
  return flanked ? at(PILES + 1.4, row(index)) : at(3 + index, margin);
}

/** Where each card of a pile lies, bottom card first. */
export function pointsOf(geometry: Geometry, { game, position }: Situation, place: Place): Point[] {
  const { x, y } = spotOf(geometry, place);
  const pile = cardsAt(position, place);
  if (isTableau(place)) {
    const down = faceDownAt(position, place);
    const [downStep, upStep] = steps(geometry, down, pile.length - down - 1);
    return pile.map((_, index) => ({
      x,
      y: Math.round(y + Math.min(index, down) * downStep + Math.max(index - down, 0) * upStep),
    }));
  }
  const firstFanned = place === WASTE ? Math.max(pile.length - GAMES[game].draw, 0) : pile.length;
  return pile.map((_, index) => {
    const fan = Math.max(index - firstFanned, 0);
    return geometry.flanked
      ? { x, y: y + fan * geometry.strip }
      : { x: Math.round(x + fan * geometry.cardWidth * FAN_STEP), y };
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

/** How far apart covered cards lie. When room runs short, the face-down ones give way first. */
function steps(geometry: Geometry, down: number, up: number): [down: number, up: number] {
  const { cardWidth, cardHeight, strip, height, margin, tableauTop } = geometry;
  const room = height - tableauTop - cardHeight - margin / 2;
  const spare = down ? (room - up * strip) / down : 0;
  const downStep = Math.max(Math.min(spare, cardWidth * FACE_DOWN_STEP), cardWidth * TIGHTEST_FACE_DOWN_STEP);
  return [downStep, up > 0 ? Math.min(strip, (room - down * downStep) / up) : 0];
}
