/** Judges draws and transfers: each gives a new position or says why not, in the server's words. */

import { t } from "../i18n";
import { ACE, type Card, cardOf, cardWords, KING, rank, suit } from "./cards";
import { builds, GAMES } from "./games";
import {
  FIRST_FOUNDATION,
  FOUNDATION,
  FOUNDATIONS,
  type Place,
  Refusal,
  type Transfer,
  WASTE,
} from "./moves";
import { cardIn, downAt, type Pile, type Position, pileAt, type Situation, topCard } from "./position";

export const STILL_TURNING = t("That card is still turning over.");

export function draw({ game, position }: Situation): Position {
  const { stock, waste } = position;
  const count = GAMES[game].draw;
  if (stock.length)
    return { ...position, stock: stock.slice(count), waste: [...waste, ...stock.slice(0, count)] };
  if (waste.length) return { ...position, stock: waste, waste: [] };
  throw new Refusal(t("There are no cards left to draw."));
}

export function transfer(now: Situation, move: Transfer): Position {
  const { card, source, target } = move;
  if (target === WASTE) throw new Refusal(t("Cards reach the waste only from the stock."));
  if (source === target && target !== FOUNDATION) {
    throw new Refusal(t("The {card} would stay where it is.", { card: cardWords(card) }));
  }
  const from = source >= FOUNDATION ? foundationToLeave(now, move) : source;
  if (from === WASTE && topCard(now, WASTE) !== card) {
    throw new Refusal(t("The {card} is not on top of the waste.", { card: cardWords(card) }));
  }
  const cut = from < WASTE ? indexToLift(now, move) : -1;
  if (target < WASTE) checkBuilds(now, card, target);
  const to = target < WASTE ? target : foundationToTake(now, card, target);

  const lifted = pileAt(now.position, from);
  const left = withPile(now.position, from, lifted.slice(0, cut));
  return withPile(left, to, [...pileAt(left, to), ...lifted.slice(cut)]);
}

/** The index at which the longest ordered, face-up run on top of a tableau pile begins. */
export function blockStart({ game, known, position }: Situation, place: Place): number {
  const pile = pileAt(position, place);
  let start = pile.length - 1;
  for (; start > downAt(position, place); start--) {
    const [card, under] = [cardIn(known, pile[start]), cardIn(known, pile[start - 1])];
    if (card === null || under === null || !builds(game, card, under)) break;
  }
  return Math.max(start, 0);
}

/** The foundation that is waiting for `card`, if one is. */
export function foundationFor(now: Situation, card: Card, among = FOUNDATIONS): Place | undefined {
  return among.find((place) => topCard(now, place) === cardBelow(card));
}

function indexToLift(now: Situation, { card, source, target }: Transfer): number {
  const pile = pileAt(now.position, source);
  const index = pile.indexOf(now.known.indexOf(card));
  if (index < downAt(now.position, source)) {
    throw new Refusal(
      t("The {card} is not face up in pile {pile}.", { card: cardWords(card), pile: source + 1 }),
    );
  }
  if (target >= FOUNDATION) {
    if (index !== pile.length - 1)
      throw new Refusal(t("Only the top card of a pile can go to a foundation."));
    return index;
  }
  const start = blockStart(now, source);
  if (index < start) {
    throw new Refusal(
      t("The cards on the {card} are not in order, so it cannot move.", { card: cardWords(card) }),
    );
  }
  if (index > start && GAMES[now.game].wholeBlocks) {
    throw new Refusal(
      t(
        'A block moves whole: take it from the {card}. The house rule "split blocks" allows moving part of one.',
        { card: cardWords(cardIn(now.known, pile[start]) ?? card) },
      ),
    );
  }
  return index;
}

function checkBuilds(now: Situation, card: Card, target: Place): void {
  if (!pileAt(now.position, target).length) {
    if (rank(card) !== KING) throw new Refusal(t("Only a King can fill an empty pile."));
    return;
  }
  const onto = topCard(now, target);
  if (onto === null) throw new Refusal(STILL_TURNING);
  if (!builds(now.game, card, onto)) {
    throw new Refusal(
      t(
        "The {card} cannot go on the {onto}: piles build down {order, select, suit {in suit} other {in alternating colours}}.",
        {
          card: cardWords(card),
          onto: cardWords(onto),
          order: GAMES[now.game].buildsInSuit ? "suit" : "colours",
        },
      ),
    );
  }
}

function foundationToLeave(now: Situation, { card, source, target }: Transfer): Place {
  const holder = foundationsNamed(source).find((place) => topCard(now, place) === card);
  if (holder === undefined) {
    throw new Refusal(
      source === FOUNDATION
        ? t("The {card} is not on top of a foundation.", { card: cardWords(card) })
        : t("The {card} is not on top of that foundation.", { card: cardWords(card) }),
    );
  }
  if (target >= FOUNDATION && !(GAMES[now.game].acesChangeFoundation && rank(card) === ACE)) {
    throw new Refusal(t("The {card} cannot move to another foundation.", { card: cardWords(card) }));
  }
  return holder;
}

function foundationToTake(now: Situation, card: Card, target: Place): Place {
  const taker = foundationFor(now, card, foundationsNamed(target));
  if (taker !== undefined) return taker;
  const below = cardBelow(card);
  if (below === null) throw new Refusal(t("An Ace needs an empty foundation."));
  throw new Refusal(
    t("Foundations build up in suit from the Ace: the {card} goes on the {below}.", {
      card: cardWords(card),
      below: cardWords(below),
    }),
  );
}

const cardBelow = (card: Card): Card | null =>
  rank(card) === ACE ? null : cardOf(rank(card) - 1, suit(card));

const foundationsNamed = (place: Place): readonly Place[] => (place === FOUNDATION ? FOUNDATIONS : [place]);

function withPile(position: Position, place: Place, pile: Pile): Position {
  if (place === WASTE) return { ...position, waste: pile };
  if (place > WASTE) {
    return { ...position, foundations: position.foundations.with(place - FIRST_FOUNDATION, pile) };
  }
  // An uncovered card turns up by itself.
  const down = Math.min(downAt(position, place), Math.max(pile.length - 1, 0));
  return { ...position, tableau: position.tableau.with(place, pile), down: position.down.with(place, down) };
}
