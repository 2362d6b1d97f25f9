import { t } from "../i18n";

/** A number from 0 to 51, in the order AC AD AH AS 2C ... KS. */
export type Card = number;

/** A place in the deal, 0 to 51: each pile from the left, bottom card first, then the stock, first drawn first. */
export type Slot = number;

/** The cards of a deal by slot, with null for each that the viewer has not been shown. */
export type Known = readonly (Card | null)[];

export const ACE = 1;
export const KING = 13;
export const DECK_SIZE = 52;
const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const NOTHING_KNOWN: Known = Array(DECK_SIZE).fill(null);

export const cardOf = (rank: number, suit: number): Card => (rank - 1) * 4 + suit;

/** 1 for an Ace, up to 13 for a King. */
export const rank = (card: Card): number => (card >> 2) + 1;

/** An index into `SUITS`. */
export const suit = (card: Card): number => card % 4;

export const isRed = (card: Card): boolean => suit(card) === 1 || suit(card) === 2;

/** As records write it: `TD`. */
export const cardName = (card: Card): string => RANKS.charAt(rank(card) - 1) + SUITS.charAt(suit(card));

/** The card that records write as `name`. */
export const cardNamed = (name: string): Card =>
  cardOf(RANKS.indexOf(name.charAt(0)) + 1, SUITS.indexOf(name.charAt(1)));

/** As a player says it: `10 of diamonds`. */
export const cardWords = (card: Card): string =>
  t(
    "{rank, select, 1 {Ace} 11 {Jack} 12 {Queen} 13 {King} other {{rank}}} of {suit, select, C {clubs} D {diamonds} H {hearts} other {spades}}",
    { rank: rank(card), suit: SUITS.charAt(suit(card)) },
  );
