/** How numbers and games are written for players. */

import { locale, t } from "../i18n";
import { shortDate, shortDay } from "../i18n/dates";
import type { Difficulty, Kind, Occasion, Standing } from "../protocol";
import { GAMES, type GameId } from "../rules";

const NAMES: Record<string, string> = {
  trigon: t("Trigon"),
  thoughtful: t("Thoughtful"),
  "thoughtful-draw1": t("Thoughtful, draw one"),
  "thoughtful-split": t("Thoughtful, split blocks"),
  "thoughtful-draw1-split": t("Thoughtful, draw one, split blocks"),
  klondike: t("Klondike"),
  "klondike-draw3": t("Klondike, draw three"),
  freecell: t("FreeCell"),
};

/** A game that has been given no name goes by its id. */
export const GAME_NAMES = Object.fromEntries(Object.keys(GAMES).map((id) => [id, NAMES[id] ?? id])) as Record<
  GameId,
  string
>;

/** What sets a game apart. */
export function pitchOf(game: GameId): string {
  const { cells, dealtFaceDown, buildsInSuit } = GAMES[game];
  if (cells) return t("Every card lies face up. Use the free cells well.");
  if (!dealtFaceDown) return t("Every pile lies face up. The better plan wins.");
  return buildsInSuit
    ? t("A fast solitaire with hidden cards. The quicker hand wins.")
    : t("The classic solitaire: red on black, with hidden cards.");
}

export const DIFFICULTY_NAMES: Record<Difficulty, string> = {
  easy: t("Easy"),
  medium: t("Medium"),
  hard: t("Hard"),
};

/** A person needs no label. */
export const KIND_NAMES: Record<Kind, string | null> = { person: null, bot: t("Bot"), ghost: t("Ghost") };

/** A running clock: `3:07`, `1:03:07`. */
export function clockTime(ms: number): string {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (part: number) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

const POINT = (0.5).toLocaleString(locale).charAt(1);

/** A result: `3:07.4`. */
export const raceTime = (ms: number): string =>
  `${clockTime(ms)}${POINT}${Math.floor(Math.max(ms, 0) / 100) % 10}`;

/** A result to the millisecond, for when tenths cannot tell two apart. */
const exactTime = (ms: number): string => `${clockTime(ms)}${POINT}${String(ms % 1000).padStart(3, "0")}`;

export const ordinal = (place: number): string =>
  t("{place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}", { place });

/** A ghost bears its player's name, and may be racing that very player. */
export const titleOf = ({ name, kind }: { name: string; kind: Kind }): string =>
  kind === "ghost" ? t("{name}’s ghost", { name }) : name;

/** A daily deal goes by its own day, whenever and wherever it was played. */
export const raceDate = (occasion: Occasion, at: number): string =>
  occasion.kind === "daily" ? shortDay(occasion.day) : shortDate(at);

export const moveCount = (count: number): string =>
  t("{count, plural, one {# move} other {# moves}}", { count });

/** A player's own moves, and apart from them those that finished the game automatically. */
export function movesMade({ moves, finish_moves }: { moves: number; finish_moves: number | null }): string {
  if (!finish_moves) return moveCount(moves);
  return t("{own, plural, one {# move} other {# moves}} + {finish_moves} finished automatically", {
    own: moves - finish_moves,
    finish_moves,
  });
}

export const againstPar = (over: number): string =>
  over > 0
    ? t("{over} over par", { over })
    : over < 0
      ? t("{under} under par", { under: -over })
      : t("On par");

const PERCENT = new Intl.NumberFormat(locale, { style: "percent" });
export const percent = (progress: number): string => PERCENT.format(progress / 100);

/** How far an unsolved game got. A race from before release 1.2 has no progress, and was placed by cards. */
export interface Reach {
  best: number;
  best_progress: number | null;
}

export const reachWords = ({ best, best_progress }: Reach): string =>
  best_progress === null ? t("{count} of 52 cards", { count: best }) : percent(best_progress);

/** The figure that places an unsolved game. */
export const reachOf = ({ best, best_progress }: Reach): number => best_progress ?? best;

type Outcome = Reach & { status: string; ms: number };

/** `3:07.4`, or `63%`. */
export const resultOf = (game: Outcome): string =>
  game.status === "won" ? raceTime(game.ms) : reachWords(game);

/** When an unsolved game got as far as it did, if that is what places it among `all`. */
export function tieBreak(game: Outcome, all: readonly Outcome[]): string | null {
  const level = all.filter((each) => each.status !== "won" && reachOf(each) === reachOf(game));
  if (game.status === "won" || !reachOf(game) || level.length < 2) return null;
  const isClose = level.filter(({ ms }) => raceTime(ms) === raceTime(game.ms)).length > 1;
  return t("reached at {time}", { time: (isClose ? exactTime : raceTime)(game.ms) });
}

/** `3rd of 40`. Someone who is alone has no place to tell of. */
export const rankAmong = (rank: number, total: number): string | null =>
  total > 1 ? t("{place} of {total, number}", { place: ordinal(rank), total }) : null;

/** Like `rankAmong` where everyone's place is known, so it can tell of a tie: `1st of 2 (tied)`. */
export function placeAmong(place: number, places: readonly number[]): string | null {
  const rank = rankAmong(place, places.length);
  return rank && places.filter((each) => each === place).length > 1 ? t("{rank} (tied)", { rank }) : rank;
}

/** Until somebody gets ahead, a race has no order. */
export const isLevel = (racers: readonly Standing[]): boolean =>
  racers.every(({ place, status }) => place === 1 && status === "racing");

export const livePlace = ({ place }: Standing, racers: readonly Standing[]): string =>
  isLevel(racers) ? "–" : ordinal(place);

export const pointCount = (points: number): string =>
  t("{points, plural, one {# point} other {# points}}", { points });

export const playingAs = (name = ""): string => t("You are playing as {name}.", { name });
