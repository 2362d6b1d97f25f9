/** What can be played from a position. */

import { rank, suit } from "./cards";
import { CELL, cellsOf, FOUNDATION, isCell, type Transfer, tableauOf, WASTE, writeTransfer } from "./moves";
import { isWon, type Pile, type Situation, topCard } from "./position";
import { draw, foundationFor, transfer } from "./referee";

/** Every move to a foundation, from the piles, then the waste, then the cells. */
export function bankingMoves(now: Situation): Transfer[] {
  return [...tableauOf(now.game), WASTE, ...cellsOf(now.game)].flatMap((source) => {
    const card = topCard(now, source);
    return card === null || foundationFor(now, card) === undefined
      ? []
      : { card, source: isCell(source) ? CELL : source, target: FOUNDATION };
  });
}

/** Whether a card lies over a lower one of its suit, so that banking alone can never clear the pile. */
function isKnotted({ known }: Situation, pile: Pile): boolean {
  const cards = pile.map((slot) => known[slot] ?? 0);
  return cards.some((low, at) =>
    cards.slice(at).some((high) => suit(high) === suit(low) && rank(high) > rank(low)),
  );
}

/** A win by banking whatever can be banked and drawing otherwise, if that wins and every card is known. */
export function finishingMoves(start: Situation): string[] | null {
  if (start.known.includes(null) || start.position.tableau.some((pile) => isKnotted(start, pile)))
    return null;
  const moves: string[] = [];
  let now = start;
  let idleRedeals = 0;
  while (!isWon(now.position)) {
    const [move] = bankingMoves(now);
    if (move) idleRedeals = 0;
    // Between two redeals lies a whole pass, and the next pass would show the same cards.
    else if (!now.position.stock.length && (++idleRedeals === 2 || !now.position.waste.length)) return null;
    moves.push(move ? writeTransfer(move) : "D");
    now = { ...now, position: move ? transfer(now, move) : draw(now) };
  }
  return moves;
}
