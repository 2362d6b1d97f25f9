import { FOUNDATION, foundationFor, type Pile, type Place, readTransfer, type Situation } from "../rules";
import { cardsAt, gripped, isFoundation, PLACES, STOCK } from "./piles";

/** Cards to single out, and the pile that they should go to. */
export interface Marks {
  readonly cards: Pile;
  readonly target?: Place | undefined;
}

/** Shows a move, whether it is about to be played or just has been. */
export function marksFor(now: Situation, move: string | null | undefined): Marks {
  if (move === "D") return { cards: [], target: STOCK };
  const transfer = readTransfer(move ?? "");
  if (!transfer) return { cards: [] };
  const slot = now.known.indexOf(transfer.card);
  const place = PLACES.find((place) => cardsAt(now.position, place).includes(slot));
  const banked = place !== undefined && isFoundation(place);
  const foundation = banked ? place : foundationFor(now, transfer.card);
  const target = transfer.target === FOUNDATION ? foundation : transfer.target;
  return {
    cards: place === undefined ? [] : gripped(now.position, { place, slot }),
    target: target === place ? undefined : target,
  };
}
