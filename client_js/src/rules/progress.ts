/** How far along a game is, by counts alone. The server's `rules/games.py` explains the weights. */

import { GAMES, type GameId } from "./games";
import { banked, isWon, opening, type Position } from "./position";

/** 0 at the deal, 100 at the win, and in between about the percentage of the player's own moves made. */
export function progress({ game, position }: { game: GameId; position: Position }): number {
  if (isWon(position)) return 100;
  const dealt = opening(game);
  const dug = dealt.tableau.reduce((sum, pile, place) => {
    const depth = pile.findLastIndex((slot, index) => position.tableau[place]?.[index] === slot) + 1;
    return sum + pile.length - depth;
  }, 0);
  const thinned = dealt.stock.length ** 2 - (position.stock.length + position.waste.length) ** 2;
  const { weights } = GAMES[game];
  const thousandths = weights.home * banked(position) + weights.dug * dug + weights.thinned * thinned;
  return Math.min(Math.floor(thousandths / 1000), 99);
}
