/** A room's settings, in a player's words. */

import { t } from "../../../i18n";
import type { RaceView, RoomView, Settings } from "../../../protocol";
import { GAMES } from "../../../rules";
import { WAY_NAMES } from "../../../ui/ways";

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
      ? t("Spectators see hidden cards at once, so times will not count on the leaderboards.")
      : t("Spectators see every board at once.");
  }
  return liveUnranks
    ? t("Spectators see the cards 30 seconds late, so that they cannot help anyone.")
    : t("Spectators see the boards 30 seconds late.");
}

export const duration = (seconds: number): string =>
  seconds >= 60 && seconds % 60 === 0
    ? t("{minutes} min", { minutes: seconds / 60 })
    : t("{seconds} s", { seconds });

export function settingLabels(settings: Settings): string[] {
  const { seed, difficulty, undo, hints, live_chosen, time_limit, grace } = settings;
  return [
    seed === null
      ? t("{difficulty, select, easy {Easy} medium {Medium} other {Hard}} deal", { difficulty })
      : t("A deal picked by the host"),
    ...(undo ? [] : [t("No undo")]),
    ...(hints ? [t("Hints allowed")] : []),
    ...(hints || live_chosen ? [t("Not on the leaderboards")] : []),
    t("{duration} limit", { duration: duration(time_limit) }),
    ...(grace === null
      ? []
      : [
          grace
            ? t("Ends {duration} after the winner finishes", { duration: duration(grace) })
            : t("Ends when the winner finishes"),
        ]),
  ];
}

/** Whether the room is one player's only try at a deal, with no lobby and no company. */
export const isAttempt = ({ occasion }: RoomView): boolean =>
  ["daily", "round", "along"].includes(occasion.kind);

/** Whether it is a try that counts, which one that is just for fun is not. */
export const hasOneTry = (room: RoomView): boolean => isAttempt(room) && room.occasion.kind !== "along";

/** Whether others may play the deal later, so that the room cannot tell who has won. */
export const hasLaterRivals = (room: RoomView): boolean =>
  isAttempt(room) && !(room.occasion.kind === "round" && room.occasion.rival);

export function raceTitle(room: RoomView | null, { number, racers }: RaceView): string {
  if (room?.occasion.kind === "daily") return t("Daily deal");
  if (room?.occasion.kind === "along") return t("Just for fun");
  if (room?.occasion.kind === "heat") {
    const { stage, heat } = room.occasion;
    return heat === null ? t("Final") : t("Stage {stage}, heat {heat}", { stage, heat });
  }
  if (room?.occasion.kind === "round") return room.occasion.club ? t("Round") : t("A challenge");
  return racers.length > 1 ? t("Race {number}", { number }) : WAY_NAMES.practise;
}

/** The page of the club whose room it is. */
export const clubOf = (room: RoomView | null): string | null =>
  room?.occasion.kind === "club" ? `c/${room.occasion.club}` : null;

/** Where an attempt or a heat leads, in place of a rematch. */
export function nextPageOf({ occasion, settings }: RoomView): { href: string; label: string } | null {
  if (occasion.kind === "daily")
    return { href: `daily?game=${settings.game}&day=${occasion.day}`, label: t("See the day’s standings") };
  if ("tournament" in occasion) return { href: `t/${occasion.tournament}`, label: t("See the bracket") };
  if (occasion.kind !== "round") return null;
  return {
    href: `round/${occasion.round}`,
    label: occasion.club ? t("See the round") : t("See the challenge"),
  };
}
