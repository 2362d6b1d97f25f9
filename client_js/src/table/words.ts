/** The table in words, for screen readers and hints. */

import {
  type Board,
  banked,
  cardIn,
  cardWords,
  FIRST_FOUNDATION,
  FOUNDATION,
  GAMES,
  isWon,
  type Place,
  readTransfer,
  type Situation,
  type Slot,
  WASTE,
} from "../rules";
import { cardsAt, faceDownAt, isTableau, PLACES, STOCK } from "./piles";

export const TURNING = "a card turning over";

const ACTIONS: Record<string, string> = { D: "Draw", U: "Undo", R: "Restart" };

/** `7 of hearts to pile 5`. */
export function moveWords(move: string): string {
  const transfer = readTransfer(move);
  return transfer ? `${cardWords(transfer.card)} to ${placeWords(transfer.target)}` : (ACTIONS[move] ?? move);
}

export function placeWords(place: Place): string {
  if (isTableau(place)) return `pile ${place + 1}`;
  if (place === STOCK) return "stock";
  if (place === WASTE) return "waste";
  return place === FOUNDATION ? "the foundation" : `foundation ${place - FIRST_FOUNDATION + 1}`;
}

export function slotWords({ known }: Situation, slot: Slot | undefined): string {
  const card = cardIn(known, slot);
  return card === null ? TURNING : cardWords(card);
}

/** `pile 3: 2 face down, 9 of spades, 8 of spades`: all that a sighted player sees there, top card last. */
export function pileWords(now: Situation, place: Place): string {
  const pile = cardsAt(now.position, place);
  const down = faceDownAt(now.position, place);
  const inView =
    isTableau(place) || place === STOCK
      ? pile.slice(down)
      : pile.slice(place === WASTE ? -GAMES[now.game].draw : -1);
  const parts = [...(down ? [`${down} face down`] : []), ...inView.map((slot) => slotWords(now, slot))];
  return `${placeWords(place)}: ${parts.join(", ") || "empty"}`;
}

export const tableWords = (now: Situation): string =>
  PLACES.map((place) => `${pileWords(now, place)}.`).join(" ");

/** What the last move did. */
export function news(board: Board): string {
  const { position, lastMove } = board;
  if (isWon(position)) return "You won. All 52 cards are on the foundations.";
  if (lastMove === null || lastMove === "R") return `The cards are dealt. ${tableWords(board)}`;
  if (lastMove === "U") return `Move undone. ${pileWords(board, WASTE)}.`;
  const transfer = readTransfer(lastMove);
  if (!transfer) {
    if (!position.waste.length) return "The waste is turned over.";
    return `Drew ${slotWords(board, position.waste.at(-1))}.${position.stock.length ? "" : " The stock is empty."}`;
  }
  const count = isTableau(transfer.target) ? "" : `, ${banked(position)} of 52`;
  return `${moveWords(lastMove)}${count}.${uncovered(board, transfer.source)}`;
}

function uncovered(now: Situation, source: Place): string {
  if (source > WASTE) return "";
  const top = cardsAt(now.position, source).at(-1);
  return ` Now ${placeWords(source)} ${top === undefined ? "is empty" : `shows ${slotWords(now, top)}`}.`;
}
