import type { GameId } from "../../rules";
import { stored } from "../../storage";

/** The games that this browser has raced, or has solved the guided deal of. */
export const knownGames = stored<readonly GameId[]>("games-known", []);

export function noteKnown(game: GameId): void {
  if (!knownGames.peek().includes(game)) knownGames.value = [...knownGames.peek(), game];
}
