import { type Card, DECK_SIZE, type Known, type Slot } from "./cards";
import { GAMES, type GameId } from "./games";
import { FIRST_CELL, FIRST_FOUNDATION, isCell, isTableau, type Place, WASTE } from "./moves";

export type Pile = readonly Slot[];

/** Piles list their bottom card first; the stock lists the next card to be drawn first. */
export interface Position {
  readonly tableau: readonly Pile[];
  /** How many cards of each tableau pile lie face down. */
  readonly down: readonly number[];
  readonly stock: Pile;
  readonly waste: Pile;
  readonly foundations: readonly Pile[];
  /** Each holds one card or none. */
  readonly cells: readonly Pile[];
}

/** A position, with all that is needed to judge a move from it. */
export interface Situation {
  readonly game: GameId;
  readonly known: Known;
  readonly position: Position;
}

export const SLOTS: Pile = Array.from({ length: DECK_SIZE }, (_, slot) => slot);

export function opening(game: GameId): Position {
  const { piles, dealtFaceDown, cells } = GAMES[game];
  const deck = [...SLOTS];
  return {
    tableau: piles.map((size) => deck.splice(0, size)),
    down: piles.map((size) => (dealtFaceDown ? size - 1 : 0)),
    stock: deck,
    waste: [],
    foundations: [[], [], [], []],
    cells: Array(cells).fill([]),
  };
}

export const banked = (position: Position): number =>
  position.foundations.reduce((sum, pile) => sum + pile.length, 0);

export const isWon = (position: Position): boolean => banked(position) === DECK_SIZE;

/** What lies on a tableau pile, the waste, or one named foundation or cell. */
export function pileAt(position: Position, place: Place): Pile {
  if (place === WASTE) return position.waste;
  if (isCell(place)) return position.cells[place - FIRST_CELL] ?? [];
  return (isTableau(place) ? position.tableau[place] : position.foundations[place - FIRST_FOUNDATION]) ?? [];
}

export const downAt = (position: Position, place: Place): number => position.down[place] ?? 0;

/** The card in a slot, or null if there is no such slot or its card is not known. */
export const cardIn = (known: Known, slot: Slot | undefined): Card | null =>
  slot === undefined ? null : (known[slot] ?? null);

export const topCard = ({ known, position }: Situation, place: Place): Card | null =>
  cardIn(known, pileAt(position, place).at(-1));
