/** How a room's pages differ by its occasion. */

import { t } from "../../../i18n";
import type { RaceView, RoomView } from "../../../protocol";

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
export function onwardFrom({ occasion, settings }: RoomView): { href: string; label: string } | null {
  if (occasion.kind === "daily")
    return { href: `daily?game=${settings.game}&day=${occasion.day}`, label: t("See the day’s board") };
  if ("tournament" in occasion) return { href: `t/${occasion.tournament}`, label: t("See the bracket") };
  return occasion.kind === "round" ? { href: `round/${occasion.round}`, label: t("See the round") } : null;
}
