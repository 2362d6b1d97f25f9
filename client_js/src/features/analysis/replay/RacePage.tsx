import { t } from "../../../i18n";
import { dayAfter, localTime } from "../../../i18n/dates";
import type { DailyPage } from "../../../protocol";
import type { GameId } from "../../../rules";
import { route, useApi } from "../../../session/api";
import { ErrorPage } from "../../../ui/Page";
import { GAME_IDS, navigate } from "../../../ui/router";

/** In place of a race that is still secret. Every game's day ends at once, so any of them can say when. */
export function SealedRace() {
  const game = GAME_IDS[0] as GameId;
  const { data } = useApi(route("api/daily/{game}", { game, size: 1 }));
  const { data: yesterday } = useApi(
    data ? route("api/daily/{game}", { game, size: 1, day: dayAfter(data.day, -1) }) : null,
  );
  return (
    <ErrorPage title={t("Secret for now")} action={{ label: t("Daily deal"), run: () => navigate("daily") }}>
      {t(
        "This race’s deal stays secret while anyone can still play it: in a round, until you have played it.",
      )}{" "}
      {data && yesterday && whenOf(data, yesterday.opens)}
    </ErrorPage>
  );
}

function whenOf({ now, opens }: DailyPage, yesterdays: number): string {
  return now < yesterdays
    ? t("Yesterday’s daily deal opens on {when}, and today’s a day later.", { when: localTime(yesterdays) })
    : t("Today’s daily deal opens on {when}.", { when: localTime(opens) });
}
