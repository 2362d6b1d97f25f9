import { type Card, cardName, cardNamed } from "./cards";
import { GAMES, type GameId, stockSize } from "./games";

/** Tableau piles come first, from 0. Places are numbered alike in every game, though no game has them all. */
export type Place = number;

const MAX_PILES = 8;
export const MAX_CELLS = 4;

export const WASTE: Place = MAX_PILES;
/** Whichever foundation holds or takes the card. */
export const FOUNDATION: Place = WASTE + 1;
/** This place and the three after it each name one foundation. */
export const FIRST_FOUNDATION: Place = FOUNDATION + 1;
/** The cell that holds the card, or the leftmost empty one. */
export const CELL: Place = FIRST_FOUNDATION + 4;
/** This place and those after it each name one cell. */
export const FIRST_CELL: Place = CELL + 1;

const placesFrom = (first: Place, length: number): Place[] =>
  Array.from({ length }, (_, index) => first + index);

export const FOUNDATIONS: readonly Place[] = placesFrom(FIRST_FOUNDATION, 4);
export const tableauOf = (game: GameId): Place[] => placesFrom(0, GAMES[game].piles.length);
export const cellsOf = (game: GameId): Place[] => placesFrom(FIRST_CELL, GAMES[game].cells);

export const isTableau = (place: Place): boolean => place < MAX_PILES;
export const isFoundation = (place: Place): boolean => place >= FOUNDATION && place < CELL;
export const isCell = (place: Place): boolean => place >= CELL && place < FIRST_CELL + MAX_CELLS;

export function hasPlace(game: GameId, place: Place): boolean {
  if (isTableau(place)) return place < GAMES[game].piles.length;
  if (isCell(place)) return Math.max(place - FIRST_CELL, 0) < GAMES[game].cells;
  return place !== WASTE || stockSize(game) > 0;
}

/** Moves `card`, and what lies on it. */
export interface Transfer {
  readonly card: Card;
  readonly source: Place;
  readonly target: Place;
}

/** A move was turned down and changed nothing. The message is for the player. */
export class Refusal extends Error {}

const PLACES = "1 2 3 4 5 6 7 8 W F F1 F2 F3 F4 C C1 C2 C3 C4".split(" ");
const TRANSFER = /^([A2-9TJQK][CDHS]):([1-8W]|[FC][1-4]?)>([1-8W]|[FC][1-4]?)$/;

/** The transfer that `move` spells as the server writes it, or null for any other move. */
export function readTransfer(move: string): Transfer | null {
  const [, card, source, target] = TRANSFER.exec(move) ?? [];
  if (!card || !source || !target) return null;
  return { card: cardNamed(card), source: PLACES.indexOf(source), target: PLACES.indexOf(target) };
}

export const placeName = (place: Place): string => PLACES[place] ?? "";

export function writeTransfer({ card, source, target }: Transfer): string {
  return `${cardName(card)}:${placeName(source)}>${placeName(target)}`;
}
