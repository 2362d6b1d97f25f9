import type { DailyBoard, PastRace } from "../../protocol/shapes";
import { DECK_SIZE } from "../../rules";
import { GAME_NAMES, ordinal, raceTime } from "../../ui/words";

const SQUARES = 13;

/** `Won in 3:07.4`, or `31 of 52 cards`. */
export const resultOf = ({ status, ms, best }: PastRace): string =>
  status === "won" ? `Won in ${raceTime(ms)}` : `${best} of ${DECK_SIZE} cards`;

export const rankOf = ({ me, total }: DailyBoard): string | null => me && `${ordinal(me.rank)} of ${total}`;

/** How far and how fast, with no word of the cards or the moves. */
export function shareText(daily: DailyBoard, attempt: PastRace, link: string): string {
  const filled = Math.floor((attempt.best * SQUARES) / DECK_SIZE);
  return [
    `Same Deal · ${GAME_NAMES[daily.game]} · ${daily.day}`,
    "🟩".repeat(filled) + "⬜".repeat(SQUARES - filled),
    [resultOf(attempt), rankOf(daily)].filter(Boolean).join(" · "),
    link,
  ].join("\n");
}
