/** The relaxed games that this browser keeps, the latest first. */

import type { Card, GameId } from "../../rules";
import { stored } from "../../storage";
import { playAgainOf } from "../../ui/router";

/** Where a relaxed game begins. */
export interface Start {
  /** The page that opens it. */
  readonly address: string;
  readonly game: GameId;
  readonly deal: string;
  /** All 52 by slot. */
  readonly cards: readonly Card[];
  /** What was played before the player took over. */
  readonly given: readonly string[];
}

export interface SavedGame extends Start {
  /** Every move, the given ones included. */
  readonly moves: readonly string[];
  readonly won: boolean;
}

const MOST = 30;

export const savedGames = stored<readonly SavedGame[]>("relaxed", []);

export const dealAddress = (game: GameId, deal: string): string => `relaxed/${game}/${deal}`;

export const begun = (start: Start): SavedGame => ({ ...start, moves: start.given, won: false });

export const beginsWith = (moves: readonly string[], first: readonly string[]): boolean =>
  first.every((move, at) => move === moves[at]);

/** A racer's whole game, when the race ended before its last moves could be stored. */
export const lateGame = stored<{ race: string; seat: number; moves: readonly string[] } | null>("late", null);

/** The end of a seat's game, with any moves that were made here too late to count. */
export function endOf(race: string, seat: number, stored: readonly string[]) {
  const late = lateGame.peek();
  const longer = late?.race === race && late.seat === seat && beginsWith(late.moves, stored);
  return { address: playAgainOf({ race, seat }, stored.length), given: longer ? late.moves : stored };
}

/** The game as it was left, or its start if it has not been played. */
export function resumed(start: Start): SavedGame {
  const saved = savedGames.value.find(({ address }) => address === start.address);
  // Two records can share an address. A game that has gone back to the deal belongs to either.
  return saved && (beginsWith(saved.moves, start.given) || !saved.given.length) ? saved : begun(start);
}

/** Only the latest game is kept once it is won, so that wins never crowd out a game in progress. */
export function save(game: SavedGame): void {
  const others = savedGames.peek().filter(({ address, won }) => address !== game.address && !won);
  savedGames.value = [game, ...others].slice(0, MOST);
}

export const isUnfinished = ({ won, moves, given }: SavedGame): boolean =>
  !won && moves.length > given.length;

/** Clears an address for a fresh start. An unfinished game there is kept, and the home page offers it. */
export function setAside(address: string): void {
  const old = savedGames.peek().find((game) => game.address === address);
  savedGames.value = savedGames.peek().filter((game) => game !== old);
  if (old && isUnfinished(old))
    save({ ...old, address: `${address}${address.includes("?") ? "&" : "?"}earlier=1` });
}
