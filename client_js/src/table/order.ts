/** The stock and the waste as one line of cards, and which of them draws alone can bring to the top. */

import { list, t } from "../i18n";
import { type Board, type Card, cardIn, cardWords, GAMES, type Slot } from "../rules";

export interface Turn {
  readonly slot: Slot;
  /** Null until the player has seen it. */
  readonly card: Card | null;
  readonly thisPass: boolean;
  readonly nextPass: boolean;
}

/** In the order that the next pass will draw them, if no card is played meanwhile. */
export function orderOf(board: Board): Turn[] {
  const { waste, stock } = board.position;
  const { draw } = GAMES[board.game];
  const slots = [...waste, ...stock];
  return slots.map((slot, index) => {
    const count = index + 1;
    const last = count === slots.length;
    return {
      slot,
      card: cardIn(board.known, slot),
      thisPass: last || (count >= waste.length && (count - waste.length) % draw === 0),
      nextPass: last || count % draw === 0,
    };
  });
}

export function orderWords(turns: readonly Turn[]): string {
  const named = (some: Turn[]) =>
    list(some.flatMap(({ card }) => (card === null ? [] : cardWords(card)))) || t("none seen");
  return t("The stock in order: {all}. This pass reaches: {now}. The next pass reaches: {next}.", {
    all: named([...turns]),
    now: named(turns.filter(({ thisPass }) => thisPass)),
    next: named(turns.filter(({ nextPass }) => nextPass)),
  });
}
