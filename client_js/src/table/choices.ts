/** Turns what a player did into the move that they meant, or the reason why there is none. */

import { t } from "../i18n";
import {
  type Board,
  bankingMoves,
  blockStart,
  builds,
  type Card,
  CELL,
  cardIn,
  cardWords,
  FOUNDATION,
  FOUNDATIONS,
  fillsSpace,
  foundationFor,
  GAMES,
  isCell,
  isFoundation,
  isRed,
  isTableau,
  KING,
  longestRun,
  type Pile,
  type Place,
  pileAt,
  play,
  rank,
  refusalOf,
  type Situation,
  STILL_TURNING,
  tableauOf,
  topCard,
  WASTE,
  writeTransfer,
} from "../rules";
import { marksFor } from "./marks";
import { type Grip, gripped } from "./piles";

export type Choice = { readonly move: string } | { readonly refusal: string; readonly cards: Pile };

/** A tap follows the hint. Without one it sends a card to its foundation, or to the first place that takes it. */
export function tapped(board: Board, grip: Grip, hinted: string | null = null): Choice {
  if (hinted && marksFor(board, hinted).cards.includes(grip.slot)) return { move: hinted };
  const cards = gripped(board.position, grip);
  const refuse = (refusal: string) => ({ refusal, cards: cards.length ? cards : [grip.slot] });
  const card = cardIn(board.known, grip.slot);
  if (!cards.length) return refuse(t("That card is face down. Move the cards on it first."));
  if (card === null) return refuse(STILL_TURNING);
  if (isFoundation(grip.place) && GAMES[board.game].foundationsKeepCards)
    return sendTo(board, grip, FOUNDATION);
  if (isFoundation(grip.place))
    return refuse(t("To bring a card back from a foundation, drag it to a pile."));

  const banking = sendTo(board, grip, FOUNDATION);
  if ("move" in banking) return banking;
  const index = pileAt(board.position, grip.place).indexOf(grip.slot);
  const headsPile = isTableau(grip.place) && index === 0;
  const choices = targetsOf(board, grip, card, headsPile).map((place) => sendTo(board, grip, place));
  const choice = choices.find((each) => "move" in each) ?? choices[0];
  if (choice) return choice;
  const inOrder = !isTableau(grip.place) || index >= blockStart(board, grip.place);
  if (headsPile && inOrder && rank(card) === KING) {
    return refuse(t("The {card} already has a pile of its own.", { card: cardWords(card) }));
  }

  // Where only the head of a run can ever move, a tap anywhere on the run means its head.
  const { wholeBlocks, buildsInSuit } = GAMES[board.game];
  const head = headOf(board, grip.place);
  if ((wholeBlocks || buildsInSuit) && head && gripped(board.position, head).length > cards.length) {
    const whole = tapped(board, head);
    if ("move" in whole) return whole;
  }
  const covered = cards.length > 1 && (!inOrder || foundationFor(board, card) !== undefined);
  if (covered)
    return refuse(t("The {card} is covered. Move the cards on it first.", { card: cardWords(card) }));
  // Most players expect a red card to go on a black one, so a game that builds in suit says why it cannot.
  const expected = tableauOf(board.game).find((place) => {
    const onto = topCard(board, place);
    return onto !== null && rank(onto) === rank(card) + 1 && isRed(onto) !== isRed(card);
  });
  if (expected !== undefined && expected !== grip.place) return sendTo(board, grip, expected);
  return refuse(t("The {card} has nowhere to go yet.", { card: cardWords(card) }));
}

/** Where a tap may send a card, best first: onto another card, into a cell, into an empty pile. */
function targetsOf(board: Board, grip: Grip, card: Card, headsPile: boolean): Place[] {
  const piles = tableauOf(board.game).filter((place) => place !== grip.place && fits(board, card, place));
  const isEmpty = (place: Place) => !pileAt(board.position, place).length;
  const alone = isTableau(grip.place) && gripped(board.position, grip).length === 1;
  return [
    ...piles.filter((place) => !isEmpty(place)),
    ...(alone && GAMES[board.game].cells ? [CELL] : []),
    ...(headsPile ? [] : piles.filter(isEmpty)),
  ];
}

/** A drop goes to the nearest pile that takes it. Null means that the cards were put back. */
export function dropped(board: Board, grip: Grip, near: readonly Place[]): Choice | null {
  if (near[0] === grip.place) return null;
  const choices = near.filter((place) => place !== grip.place).map((place) => sendTo(board, grip, place));
  return choices.find((choice) => "move" in choice) ?? choices[0] ?? null;
}

/**
 * Puts held cards on a pile. At most one card of a run fits on another card, so the move starts from that one.
 * An empty pile takes as many as can move at once, and any other place takes the top card.
 */
export function putOn(board: Board, held: Grip, target: Place): Choice {
  const run = gripped(board.position, held);
  const fitting = (slots: Pile) => slots.find((slot) => fits(board, cardIn(board.known, slot), target));
  const slot = isTableau(target)
    ? (fitting(run.slice(-longestRun(board, target))) ?? fitting(run))
    : run.at(-1);
  return sendTo(board, { place: held.place, slot: slot ?? held.slot }, target);
}

/** The lowest card of a pile that can be lifted with all that lies on it. */
export function headOf(now: Situation, place: Place): Grip | null {
  const slot = pileAt(now.position, place).at(isTableau(place) ? blockStart(now, place) : -1);
  return slot === undefined ? null : { place, slot };
}

/** The move that the table makes by itself, if the game expects it to or the player has `asked` it to. */
export function automaticMove(board: Board, asked: boolean): string | null {
  return (GAMES[board.game].autoplay || asked) && board.undone === null ? safeMove(board) : null;
}

/** The undos for one press of Undo. Where safe cards always go home, they come back with the move that freed them. */
export function undoMoves(board: Board): string[] {
  const before = play(board, "U");
  const automatic = GAMES[board.game].autoplay && before.earlier && before.undone === safeMove(before);
  return automatic ? ["U", ...undoMoves(before)] : ["U"];
}

/** A move to a foundation that gives nothing up, of a card that the player has not taken back from one. */
export function safeMove(board: Board): string | null {
  const move = bankingMoves(board).find(({ card, source }) => {
    // With a draw of three, taking a card from the waste changes which cards later passes turn up.
    if (source === WASTE && GAMES[board.game].draw > 1) return false;
    const takenBack = !GAMES[board.game].autoplay && board.takenBack.includes(board.known.indexOf(card));
    return isUnneeded(board, card) && !takenBack;
  });
  return move ? writeTransfer(move) : null;
}

/** Whether every card that could need `card` to lie on can go to a foundation instead. */
function isUnneeded(now: Situation, card: Card): boolean {
  if (GAMES[now.game].buildsInSuit) return true;
  const tops = FOUNDATIONS.flatMap((place) => topCard(now, place) ?? []);
  const lowest = (red: boolean) => {
    const ranks = tops.filter((top) => isRed(top) === red).map(rank);
    return ranks.length === 2 ? Math.min(...ranks) : 0;
  };
  const [same, other] = [lowest(isRed(card)), lowest(!isRed(card))];
  // Cards that are home need no place to lie, unless they can come back.
  if (GAMES[now.game].foundationsKeepCards && rank(card) <= other + 1) return true;
  return rank(card) <= other + 2 && rank(card) <= same + 3;
}

function fits(now: Situation, card: Card | null, place: Place): boolean {
  if (card === null) return false;
  if (!pileAt(now.position, place).length) return fillsSpace(now.game, card);
  const onto = topCard(now, place);
  return onto !== null && builds(now.game, card, onto);
}

function sendTo(board: Board, grip: Grip, aimedAt: Place): Choice {
  const cards = gripped(board.position, grip);
  const card = cardIn(board.known, grip.slot);
  if (card === null) return { refusal: STILL_TURNING, cards };
  const source = isFoundation(grip.place) ? FOUNDATION : isCell(grip.place) ? CELL : grip.place;
  // Any foundation stands for the right one. Only an Ace has a choice, and only then is one named.
  const named = aimedAt !== foundationFor(board, card) && foundationFor(board, card, [aimedAt]) === aimedAt;
  // Likewise a full cell stands for the first empty one.
  const full = isCell(aimedAt) && source !== CELL && pileAt(board.position, aimedAt).length > 0;
  const target =
    isFoundation(aimedAt) && (aimedAt === FOUNDATION || !named) ? FOUNDATION : full ? CELL : aimedAt;
  const move = writeTransfer({ card, source, target });
  const refusal = refusalOf(board, move);
  return refusal === null ? { move } : { refusal, cards };
}
