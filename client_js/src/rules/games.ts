import { type Card, isRed, rank, suit } from "./cards";

export interface Game {
  readonly draw: number;
  readonly dealtFaceDown?: true;
  readonly buildsInSuit?: true;
  readonly wholeBlocks?: true;
  readonly acesChangeFoundation?: true;
}

export type GameId =
  "trigon" | "thoughtful" | "thoughtful-draw1" | "thoughtful-split" | "thoughtful-draw1-split";

export const GAMES: Readonly<Record<GameId, Game>> = {
  trigon: { draw: 1, dealtFaceDown: true, buildsInSuit: true, acesChangeFoundation: true },
  thoughtful: { draw: 3, wholeBlocks: true },
  "thoughtful-draw1": { draw: 1, wholeBlocks: true },
  "thoughtful-split": { draw: 3 },
  "thoughtful-draw1-split": { draw: 1 },
};

/** Whether `card` may lie on `onto` in the tableau. */
export function builds(game: GameId, card: Card, onto: Card): boolean {
  if (rank(card) + 1 !== rank(onto)) return false;
  return GAMES[game].buildsInSuit ? suit(card) === suit(onto) : isRed(card) !== isRed(onto);
}
