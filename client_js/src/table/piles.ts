/** The piles that a player sees. The rules never name the stock as a place, but the table must. */

import {
  cellsOf,
  downAt,
  FIRST_CELL,
  FOUNDATIONS,
  type GameId,
  isTableau,
  MAX_CELLS,
  type Pile,
  type Place,
  type Position,
  pileAt,
  placeName,
  type Situation,
  type Slot,
  stockSize,
  tableauOf,
  WASTE,
} from "../rules";

export const STOCK: Place = FIRST_CELL + MAX_CELLS;

export const hasStock = (game: GameId): boolean => stockSize(game) > 0;

/** Every pile of a game, in reading order. */
export const placesOf = (game: GameId): Place[] => [
  ...(hasStock(game) ? [STOCK, WASTE] : []),
  ...cellsOf(game),
  ...FOUNDATIONS,
  ...tableauOf(game),
];

/** The pile that a card lies in. */
export const placeOf = ({ game, position }: Situation, slot: Slot): Place | undefined =>
  placesOf(game).find((place) => cardsAt(position, place).includes(slot));

/** The key for a tableau pile or a cell, which is also its name in FreeCell's standard notation. */
export const keyFor = (place: Place): string =>
  isTableau(place) ? placeName(place) : "abcd".charAt(place - FIRST_CELL);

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
