import {
  CELL,
  cellsOf,
  FOUNDATION,
  foundationFor,
  isCell,
  isFoundation,
  type Pile,
  type Place,
  pileAt,
  readTransfer,
  type Situation,
} from "../rules";
import { gripped, placeOf, STOCK } from "./piles";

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
  const place = placeOf(now, slot);
  if (place === undefined) return { cards: [] };
  let target: Place | undefined = transfer.target;
  if (target === FOUNDATION) target = isFoundation(place) ? place : foundationFor(now, transfer.card);
  else if (target === CELL)
    target = isCell(place) ? place : cellsOf(now.game).find((cell) => !pileAt(now.position, cell).length);
  return { cards: gripped(now.position, { place, slot }), target: target === place ? undefined : target };
}
