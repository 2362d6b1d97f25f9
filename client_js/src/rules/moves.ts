import { type Card, cardName, cardNamed } from "./cards";

/** Tableau piles are the places 0 to 6. */
export type Place = number;

export const PILES = 7;
export const WASTE: Place = 7;
/** Whichever foundation holds or takes the card. */
export const FOUNDATION: Place = 8;
/** This place and the three after it each name one foundation. */
export const FIRST_FOUNDATION: Place = 9;

export const TABLEAU: readonly Place[] = [0, 1, 2, 3, 4, 5, 6];
export const FOUNDATIONS: readonly Place[] = [9, 10, 11, 12];

/** Moves `card`, and what lies on it. */
export interface Transfer {
  readonly card: Card;
  readonly source: Place;
  readonly target: Place;
}

/** A move was turned down and changed nothing. The message is for the player. */
export class Refusal extends Error {}

const PLACES = ["1", "2", "3", "4", "5", "6", "7", "W", "F", "F1", "F2", "F3", "F4"];
const TRANSFER = /^([A2-9TJQK][CDHS]):([1-7W]|F[1-4]?)>([1-7W]|F[1-4]?)$/;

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
