/** The thirteen piles that a player sees. The rules never name the stock as a place, but the table must. */

import {
  downAt,
  FIRST_CELL,
  FOUNDATIONS,
  isTableau,
  MAX_CELLS,
  type Pile,
  type Place,
  type Position,
  pileAt,
  placeName,
  type Slot,
  WASTE,
} from "../rules";

export { isFoundation, isTableau } from "../rules";

export const STOCK: Place = FIRST_CELL + MAX_CELLS;

/** The table has room for this many tableau piles. */
export const PILES = 7;

/** In reading order. */
export const PLACES: readonly Place[] = [STOCK, WASTE, ...FOUNDATIONS, ...Array(PILES).keys()];

export const pileName = (place: Place): string => (place === STOCK ? "S" : placeName(place));

/** Bottom card first, the stock included. */
export const cardsAt = (position: Position, place: Place): Pile =>
  place === STOCK ? position.stock.toReversed() : pileAt(position, place);

export const faceDownAt = (position: Position, place: Place): number =>
  place === STOCK ? position.stock.length : downAt(position, place);

/** A card that a player has hold of, and the pile it lies on. */
export interface Grip {
  readonly place: Place;
  readonly slot: Slot;
}

/** The gripped card and what lies on it; nothing if it can no longer be held there. */
export function gripped(position: Position, { place, slot }: Grip): Pile {
  const pile = cardsAt(position, place);
  const index = pile.indexOf(slot);
  const lowest = isTableau(place) ? downAt(position, place) : pile.length - 1;
  return index < 0 || index < lowest ? [] : pile.slice(index);
}
