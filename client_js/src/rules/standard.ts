/** Reads FreeCell's standard notation, as the server's `rules/standard.py` does: `5a 85 6h 13v2`. */

import { t } from "../i18n";
import { builds, GAMES, type GameId, stockSize } from "./games";
import { FIRST_CELL, FOUNDATION, isTableau, type Place, placeName, Refusal, writeTransfer } from "./moves";
import { cardIn, pileAt, type Situation, topCard } from "./position";
import { blockStart, checkPlace } from "./referee";

// The count after `v` is hexadecimal.
const MOVE = /^[1-8a-d][1-8a-dh](v[1-9a-d])?$/i;

export const hasStandardNotation = (game: GameId): boolean =>
  !stockSize(game) && GAMES[game].foundationsKeepCards;

export const isStandard = (word: string): boolean => MOVE.test(word);

/** The move that an `isStandard` word means here. Throws a Refusal if it has no card to move. */
export function readStandard(now: Situation, word: string): string {
  const [source, target, count] = [placeOf(word.charAt(0)), placeOf(word.charAt(1)), word.slice(3)];
  checkPlace(now.game, source);
  checkPlace(now.game, target);
  const pile = pileAt(now.position, source).map((slot) => cardIn(now.known, slot));
  const counted = pile.at(-Number.parseInt(count || "1", 16)) ?? null;
  if (counted === null) {
    throw new Refusal(t("There are too few cards in {place} for that move.", { place: placeName(source) }));
  }
  const onto = !count && isTableau(source) && isTableau(target) ? topCard(now, target) : null;
  const run = pile.slice(blockStart(now, source));
  const fitting = run.find((card) => card !== null && onto !== null && builds(now.game, card, onto));
  return writeTransfer({ card: fitting ?? counted, source, target });
}

function placeOf(letter: string): Place {
  const index = "abcdh".indexOf(letter.toLowerCase());
  if (index < 0) return Number(letter) - 1;
  return index === 4 ? FOUNDATION : FIRST_CELL + index;
}
