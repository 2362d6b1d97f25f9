/** The games, as the server's `rules/games.py` defines and explains them. */

import { type Card, DECK_SIZE, isRed, KING, rank, suit } from "./cards";
import definitions from "./games.json";

export interface Game {
  /** The id of the game that a player picks before choosing house rules. */
  readonly family: string;
  readonly houseRules: readonly string[];
  /** How many cards each tableau pile is dealt. The rest are the stock. */
  readonly piles: readonly number[];
  readonly dealtFaceDown: boolean;
  readonly cells: number;
  readonly draw: number;
  readonly buildsInSuit: boolean;
  readonly anyCardFillsSpace: boolean;
  readonly wholeBlocks: boolean;
  readonly runsNeedRoom: boolean;
  readonly foundationsKeepCards: boolean;
  readonly acesChangeFoundation: boolean;
  /** Whether the table sends safe cards home without being asked to. */
  readonly autoplay: boolean;
  /** The grade of deal that new rooms start at. */
  readonly defaultDifficulty: "easy" | "medium" | "hard";
  readonly weights: { readonly home: number; readonly dug: number; readonly thinned: number };
}

export type GameId = keyof typeof definitions;

export const GAMES = definitions as Readonly<Record<GameId, Game>>;

export const stockSize = (game: GameId): number =>
  GAMES[game].piles.reduce((left, size) => left - size, DECK_SIZE);

/** Whether `card` may lie on `onto` in the tableau. */
export function builds(game: GameId, card: Card, onto: Card): boolean {
  if (rank(card) + 1 !== rank(onto)) return false;
  return GAMES[game].buildsInSuit ? suit(card) === suit(onto) : isRed(card) !== isRed(onto);
}

/** Whether `card` may start an empty pile. */
export const fillsSpace = (game: GameId, card: Card): boolean =>
  GAMES[game].anyCardFillsSpace || rank(card) === KING;
