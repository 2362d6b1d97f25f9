/** What each notice says, on the home page and in a notification. */

import { t } from "../../i18n";
import { moment } from "../../i18n/dates";
import type { WaitingItem } from "../../protocol";
import { GAME_NAMES, raceTime } from "../../ui/words";

export type Notice = WaitingItem["notice"];

export interface Words {
  title: string;
  detail?: string;
  action: string;
}

/** Keeps a name that is written right to left from reordering the sentence around it. */
const isolated = (name: string): string => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name);

/** Undefined for a kind that only a newer server knows. */
export function wordsOf(notice: Notice): Words | undefined {
  const name = "name" in notice ? isolated(notice.name) : "";
  const club = "club" in notice ? isolated(notice.club) : "";
  const tournament = "tournament" in notice ? isolated(notice.tournament) : "";
  const closes = "closes" in notice ? t("It closes on {when}.", { when: moment(notice.closes) }) : "";
  const [play, see] = [t("Play"), t("See")];
  switch (notice.kind) {
    case "new_round":
      return { title: t("{club} has a round to play", { club }), detail: closes, action: play };
    case "last_call":
      return { title: t("Last call for the round in {club}", { club }), detail: closes, action: play };
    case "round_result":
      return { title: t("The results are in at {club}", { club }), action: see };
    case "season_result":
      return { title: t("{club} has its champions of the month", { club }), action: see };
    case "racing_now":
      return { title: t("{name} is in the room of {club}", { name, club }), action: t("Join") };
    case "your_turn":
      return { title: t("{name} challenged you", { name }), detail: t("It is your turn."), action: play };
    case "turn_result":
      return {
        title: t(
          "{outcome, select, won {You won your challenge against {name}} lost {{name} won your challenge} tied {Your challenge with {name} was a tie} other {Your result against {name} is in}}",
          { outcome: notice.outcome ?? "unknown", name },
        ),
        action: see,
      };
    case "clock_running":
      return {
        title: t("Your clock is running"),
        detail: `${notice.occasion === "daily" ? t("Daily deal") : t("A challenge")} · ${GAME_NAMES[notice.game]}`,
        action: t("Resume"),
      };
    case "turn_unanswered":
      return { title: t("A challenge between you and a friend went unanswered"), action: see };
    case "heat_ready":
      return { title: t("Your race in {tournament} is ready", { tournament }), action: play };
    case "tournament_result":
      return { title: t("{name} won {tournament}", { name, tournament }), action: see };
    case "challenge_answered":
      return {
        title: notice.beaten
          ? t("{name} took your challenge and won", { name })
          : t("{name} took your challenge and did not beat you", { name }),
        detail:
          notice.ms === null
            ? t("They did not solve the deal.")
            : t("They solved this deal in {time}.", { time: raceTime(notice.ms) }),
        action: t("Watch"),
      };
    case "daily":
      return {
        title: t("Keep your streak of {count, plural, one {# day} other {# days}}", { count: notice.streak }),
        detail: `${t("Daily deal")} · ${GAME_NAMES[notice.game]}`,
        action: play,
      };
  }
}
