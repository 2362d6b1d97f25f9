/** Judges draws and transfers: each gives a new position or says why not, in the server's words. */

import { t } from "../i18n";
import { ACE, type Card, cardOf, cardWords, KING, rank, suit } from "./cards";
import { builds, fillsSpace, GAMES, type GameId } from "./games";
import {
  CELL,
  cellsOf,
  FIRST_CELL,
  FIRST_FOUNDATION,
  FOUNDATION,
  FOUNDATIONS,
  hasPlace,
  isCell,
  isFoundation,
  isTableau,
  type Place,
  placeName,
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
  checkPlace(now.game, source);
  checkPlace(now.game, target);
  if (target === WASTE) throw new Refusal(t("Cards reach the waste only from the stock."));
  if (source === target && target !== FOUNDATION) {
    throw new Refusal(t("The {card} would stay where it is.", { card: cardWords(card) }));
  }
  const from = placeToLeave(now, move);
  const lifted = pileAt(now.position, from);
  const cut = isTableau(from) ? indexToLift(now, move) : lifted.length - 1;
  const to = placeToTake(now, move, lifted.length - cut);
  const left = withPile(now.position, from, lifted.slice(0, cut));
  return withPile(left, to, [...pileAt(left, to), ...lifted.slice(cut)]);
}

export function checkPlace(game: GameId, place: Place): void {
  if (hasPlace(game, place)) return;
  throw new Refusal(t("This game has no place called {place}.", { place: placeName(place) }));
}

/** How many cards may move to a tableau pile at once. */
export function longestRun({ game, position }: Situation, target: Place): number {
  if (!GAMES[game].runsNeedRoom) return KING;
  const spaces = position.tableau.filter((pile, place) => !pile.length && place !== target).length;
  return (position.cells.filter((cell) => !cell.length).length + 1) * 2 ** spaces;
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

function placeToLeave(now: Situation, move: Transfer): Place {
  const { card, source } = move;
  if (isFoundation(source)) return foundationToLeave(now, move);
  if (isCell(source)) {
    const holder = cellsNamed(now, source).find((place) => topCard(now, place) === card);
    if (holder !== undefined) return holder;
    throw new Refusal(t("The {card} is not in that cell.", { card: cardWords(card) }));
  }
  if (source === WASTE && topCard(now, WASTE) !== card) {
    throw new Refusal(t("The {card} is not on top of the waste.", { card: cardWords(card) }));
  }
  return source;
}

function placeToTake(now: Situation, { card, target }: Transfer, length: number): Place {
  if (isFoundation(target)) return foundationToTake(now, card, target);
  if (isCell(target)) {
    const taker = cellsNamed(now, target).find((place) => !pileAt(now.position, place).length);
    if (taker !== undefined) return taker;
    const full = now.position.cells.every((cell) => cell.length);
    throw new Refusal(full ? t("Every cell is full.") : t("A cell holds only one card."));
  }
  checkBuilds(now, card, target);
  const most = longestRun(now, target);
  if (length <= most) return target;
  throw new Refusal(
    t("That run has {length} cards, and only {most} can move there. Empty a cell or a pile to move more.", {
      length,
      most,
    }),
  );
}

function indexToLift(now: Situation, { card, source, target }: Transfer): number {
  const pile = pileAt(now.position, source);
  const index = pile.indexOf(now.known.indexOf(card));
  if (index < downAt(now.position, source)) {
    throw new Refusal(
      t("The {card} is not face up in pile {pile}.", { card: cardWords(card), pile: source + 1 }),
    );
  }
  if (!isTableau(target)) {
    if (index === pile.length - 1) return index;
    throw new Refusal(
      isCell(target)
        ? t("A cell holds only one card.")
        : t("Only the top card of a pile can go to a foundation."),
    );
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
    if (!fillsSpace(now.game, card)) throw new Refusal(t("Only a King can fill an empty pile."));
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
  if (GAMES[now.game].foundationsKeepCards)
    throw new Refusal(t("In this game a card cannot leave its foundation."));
  const holder = foundationsNamed(source).find((place) => topCard(now, place) === card);
  if (holder === undefined) {
    throw new Refusal(
      source === FOUNDATION
        ? t("The {card} is not on top of a foundation.", { card: cardWords(card) })
        : t("The {card} is not on top of that foundation.", { card: cardWords(card) }),
    );
  }
  if (isFoundation(target) && !(GAMES[now.game].acesChangeFoundation && rank(card) === ACE)) {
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

const cellsNamed = ({ game }: Situation, place: Place): Place[] => (place === CELL ? cellsOf(game) : [place]);

function withPile(position: Position, place: Place, pile: Pile): Position {
  if (place === WASTE) return { ...position, waste: pile };
  if (isCell(place)) return { ...position, cells: position.cells.with(place - FIRST_CELL, pile) };
  if (isFoundation(place)) {
    return { ...position, foundations: position.foundations.with(place - FIRST_FOUNDATION, pile) };
  }
  // An uncovered card turns up by itself.
  const down = Math.min(downAt(position, place), Math.max(pile.length - 1, 0));
  return { ...position, tableau: position.tableau.with(place, pile), down: position.down.with(place, down) };
}
