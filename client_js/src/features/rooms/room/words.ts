/** A room's settings, in a player's words. */

import { t } from "../../../i18n";
import type { RaceView, RoomView, Settings } from "../../../protocol";
import { GAMES, type GameId } from "../../../rules";

export const WATCHING: Record<Settings["watching"], string> = {
  live: t("Live"),
  delayed: t("30 s behind"),
  progress: t("Progress only"),
};

/** What spectators see, and what that means for the race's ranking. */
export function watchingNote({ game, seed, hints, watching }: Settings, inClub: boolean): string {
  if (watching === "progress") return t("Spectators see only the totals until the race ends.");
  const liveUnranks = GAMES[game].dealtFaceDown && seed === null && !hints && !inClub;
  if (watching === "live") {
    return liveUnranks
      ? t("Spectators see hidden cards at once, so the race will not rank.")
      : t("Spectators see every board at once.");
  }
  return liveUnranks
    ? t("Spectators see the boards 30 seconds late. With live boards, the race would not rank.")
    : t("Spectators see the boards 30 seconds late.");
}

/** What sets a game apart, in two sentences. */
export function pitchOf(game: GameId): string {
  const { cells, dealtFaceDown, buildsInSuit } = GAMES[game];
  if (cells) return t("No stock and no hidden card. Use the free cells well.");
  if (!dealtFaceDown) return t("Every pile lies face up. The better plan wins.");
  return buildsInSuit
    ? t("Build down in suit and turn up hidden cards. The quicker hand wins.")
    : t("The classic solitaire: red on black, with hidden cards.");
}

export const duration = (seconds: number): string =>
  seconds >= 60 && seconds % 60 === 0
    ? t("{minutes} min", { minutes: seconds / 60 })
    : t("{seconds} s", { seconds });

export function settingLabels(settings: Settings): string[] {
  const { seed, difficulty, undo, hints, live_chosen, time_limit, grace } = settings;
  return [
    seed === null
      ? t("{difficulty, select, easy {Easy} medium {Medium} other {Hard}} sealed deal", { difficulty })
      : t("Chosen deal"),
    undo ? t("Undo on") : t("No undo"),
    ...(hints ? [t("Hints on, unranked")] : []),
    ...(live_chosen ? [t("Live boards, unranked")] : []),
    t("{duration} limit", { duration: duration(time_limit) }),
    ...(grace === null
      ? []
      : [
          grace
            ? t("{duration} after the first win", { duration: duration(grace) })
            : t("Ends at the first win"),
        ]),
  ];
}

/** How a room's pages differ by its occasion. */

/** Whether the room is one player's only try at a deal, with no lobby and no company. */
export const isAttempt = ({ occasion }: RoomView): boolean =>
  ["daily", "round", "along"].includes(occasion.kind);

export function raceTitle(room: RoomView | null, { number }: RaceView): string {
  if (room?.occasion.kind === "daily") return t("Daily deal");
  if (room?.occasion.kind === "along") return t("Unranked");
  if (room?.occasion.kind === "heat") {
    const { stage, heat } = room.occasion;
    return heat === null ? t("Final") : t("Stage {stage}, heat {heat}", { stage, heat });
  }
  return room?.occasion.kind === "round" ? t("Round") : t("Race {number}", { number });
}

/** The page of the club whose room it is. */
export const clubOf = (room: RoomView | null): string | null =>
  room?.occasion.kind === "club" ? `c/${room.occasion.club}` : null;

/** Where an attempt or a heat leads, in place of a rematch. */
export function nextPageOf({ occasion, settings }: RoomView): { href: string; label: string } | null {
  if (occasion.kind === "daily")
    return { href: `daily?game=${settings.game}&day=${occasion.day}`, label: t("See the day’s board") };
  if ("tournament" in occasion) return { href: `t/${occasion.tournament}`, label: t("See the bracket") };
  return occasion.kind === "round" ? { href: `round/${occasion.round}`, label: t("See the round") } : null;
}
