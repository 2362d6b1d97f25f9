/** The table in words, for screen readers and hints. */

import { list, t } from "../i18n";
import type { MoveReason } from "../protocol";
import {
  type Board,
  banked,
  type Card,
  CELL,
  cardIn,
  cardNamed,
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
  readonly reason?: MoveReason | null | undefined;
  readonly deal_unwinnable?: boolean;
}

export function hintWords({ verdict, move, reason, deal_unwinnable }: Hint, undo: boolean): string {
  if (move) return [t("Hint: {move}.", { move: moveWords(move) }), ...reasonWords(reason)].join(" ");
  if (verdict === "unknown") return t("The computer found no way to solve it from here in time.");
  if (deal_unwinnable) return t("This deal cannot be solved. Try a new deal.");
  return undo
    ? t("This game can no longer be solved. Undo or restart.")
    : t("This game can no longer be solved.");
}

/** Why a move is advised, in sentences. */
export function reasonWords(reason: MoveReason | null | undefined): string[] {
  if (!reason) return [];
  const card = reason.card ? cardWords(cardNamed(reason.card)) : "";
  const why = {
    safe: t("It cannot cost you anything."),
    uncover: t("It turns up a face-down card."),
    prepare: t("It leads to turning up a card."),
    king: t("That King is the best use of the space."),
    look: t("See what the stock holds first."),
    reach: t("It brings you to the {card}.", { card }),
    home: t("No other card needs to go on it."),
    space: t("It empties a pile."),
    cell: t("It frees a cell."),
    free: t("It helps to free the {card}.", { card }),
    base: t("The {card} can then go on it.", { card }),
    stock: t("It brings a stock card into play."),
    win: t("It prepares later moves."),
  }[reason.kind];
  return reason.unseen ? [why, t("This relies on a card that you cannot see.")] : [why];
}

/** `7 times in 10`, or at the ends, where that would round to never or always, in 100. */
export function chanceWords(chance: number): string {
  const outOf = chance > 0 && (chance < 5 || chance >= 95) ? 100 : 10;
  return t("{count, plural, one {# time} other {# times}} in {outOf}", {
    count: Math.round((chance * outOf) / 100),
    outOf,
  });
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
  if (isWon(position)) return t("Solved. All 52 cards are on the foundations.");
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
