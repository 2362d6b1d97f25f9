/** The table in words, for screen readers and hints. */

import { list, t } from "../i18n";
import {
  type Board,
  banked,
  type Card,
  CELL,
  cardIn,
  cardWords,
  FIRST_FOUNDATION,
  FOUNDATION,
  GAMES,
  isCell,
  isFoundation,
  isTableau,
  isWon,
  type Place,
  readTransfer,
  type Situation,
  type Slot,
  WASTE,
} from "../rules";
import { cardsAt, faceDownAt, keyFor, placeOf, placesOf, STOCK } from "./piles";

export const TURNING = t("a card turning over");

const ACTIONS: Record<string, string> = { D: t("Draw"), U: t("Undo"), R: t("Restart") };

/** `7 of hearts to pile 5`. */
export function moveWords(move: string): string {
  const transfer = readTransfer(move);
  if (!transfer) return ACTIONS[move] ?? move;
  return t("{card} to {place}", { card: cardWords(transfer.card), place: placeWords(transfer.target) });
}

export interface Hint {
  readonly verdict: "winnable" | "unwinnable" | "unknown";
  /** In notation. Null unless the game can be won. */
  readonly move: string | null;
}

export function hintWords({ verdict, move }: Hint, undo: boolean): string {
  if (move) return t("Hint: {move}.", { move: moveWords(move) });
  if (verdict === "unknown") return t("The solver found no win from here in time.");
  return undo ? t("This game can no longer be won. Undo or restart.") : t("This game can no longer be won.");
}

function placeWords(place: Place): string {
  if (isTableau(place)) return t("pile {number}", { number: place + 1 });
  if (place === STOCK) return t("stock");
  if (place === WASTE) return t("waste");
  if (place === CELL) return t("a free cell");
  if (isCell(place)) return t("cell {letter}", { letter: keyFor(place).toUpperCase() });
  return place === FOUNDATION
    ? t("the foundation")
    : t("foundation {number}", { number: place - FIRST_FOUNDATION + 1 });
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
  const parts = [
    ...(down ? [t("{down} face down", { down })] : []),
    ...inView.map((slot) => slotWords(now, slot)),
  ];
  return t("{place}: {cards}", { place: placeWords(place), cards: list(parts) || t("empty") });
}

export const tableWords = (now: Situation, places = placesOf(now.game)): string =>
  places.map((place) => `${pileWords(now, place)}.`).join(" ");

/** What an undo took back. After several at once, it reads the piles that differ from `before`. */
function undone(board: Board, before: Board | undefined): string {
  if (before?.earlier?.position !== board.position) {
    const differs = (place: Place) => !before || pileWords(before, place) !== pileWords(board, place);
    return `${t("Move undone.")} ${tableWords(board, placesOf(board.game).filter(differs))}`;
  }
  const transfer = readTransfer(board.undone ?? "");
  if (!transfer) return `${t("Draw undone.")} ${pileWords(board, WASTE)}.`;
  const { card } = transfer;
  return t("Move undone. The {card} is back on {place}.", {
    card: cardWords(card),
    place: whereIs(board, card),
  });
}

const whereIs = (now: Situation, card: Card): string =>
  placeWords(placeOf(now, now.known.indexOf(card)) ?? WASTE);

/** What the last move did, given the board before it. */
export function news(board: Board, before?: Board): string {
  const { position, lastMove } = board;
  if (isWon(position)) return t("You won. All 52 cards are on the foundations.");
  if (lastMove === null || lastMove === "R") return `${t("The cards are dealt.")} ${tableWords(board)}`;
  if (lastMove === "U") return undone(board, before);
  const transfer = readTransfer(lastMove);
  if (!transfer) {
    if (!position.waste.length) return t("The waste is turned over.");
    const card = slotWords(board, position.waste.at(-1));
    return position.stock.length
      ? t("Drew {card}.", { card })
      : t("Drew {card}. The stock is empty.", { card });
  }
  const { card, source, target } = transfer;
  const done = isFoundation(target)
    ? t("{move}, {count} of 52.", { move: moveWords(lastMove), count: banked(position) })
    : t("{move}.", { move: t("{card} to {place}", { card: cardWords(card), place: whereIs(board, card) }) });
  return isTableau(source) || source === WASTE ? `${done} ${uncovered(board, source)}` : done;
}

function uncovered(now: Situation, source: Place): string {
  const top = cardsAt(now.position, source).at(-1);
  const place = placeWords(source);
  return top === undefined
    ? t("Now {place} is empty.", { place })
    : t("Now {place} shows {card}.", { place, card: slotWords(now, top) });
}
