import { t } from "../../i18n";
import type { DailyPage, PastRace } from "../../protocol";
import { DECK_SIZE } from "../../rules";
import { cardsOfDeck, GAME_NAMES, raceTime, rankAmong } from "../../ui/words";

const SQUARES = 13;

/** `Won in 3:07.4`, or `31 of 52 cards`. */
export const resultOf = ({ status, ms, best }: PastRace): string =>
  status === "won" ? t("Won in {time}", { time: raceTime(ms) }) : cardsOfDeck(best);

export const rankOf = ({ me, total }: DailyPage): string | null => me && rankAmong(me.rank, total);

/** How far and how fast, with no word of the cards or the moves. */
export function shareText(daily: DailyPage, attempt: PastRace, link: string): string {
  const filled = Math.floor((attempt.best * SQUARES) / DECK_SIZE);
  return [
    `${t("Same Deal")} · ${GAME_NAMES[daily.game]} · ${daily.day}`,
    "🟩".repeat(filled) + "⬜".repeat(SQUARES - filled),
    [resultOf(attempt), rankOf(daily)].filter(Boolean).join(" · "),
    link,
  ].join("\n");
}
