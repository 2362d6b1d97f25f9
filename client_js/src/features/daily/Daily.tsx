import "../../ui/styles/lists.css";
import "./daily.css";
import { t } from "../../i18n";
import { dayAfter, isDay } from "../../i18n/dates";
import type { DailyPage } from "../../protocol";
import { Empty } from "../../table/Empty";
import { choose, chosen, GAME_IDS, wholeNumber, withQuery } from "../../ui/address";
import { FetchResult } from "../../ui/FetchResult";
import { GamePicker } from "../../ui/GamePicker";
import { Page } from "../../ui/Page";
import { here } from "../../ui/router";
import { Ranking } from "../rankings/Ranking";
import { Attempt } from "./Attempt";
import { Calendar } from "./Calendar";
import { PastDay } from "./PastDay";
import { Unfinished } from "./Unfinished";
import { useDaily } from "./useDaily";

export function Daily() {
  const game = chosen("game", GAME_IDS);
  const asked = here.value.query.get("day") ?? "";
  const live = useDaily(game, { page: wholeNumber("page") || null, size: 10 });
  return (
    <Page title={t("Daily deal")}>
      <header class="daily-head">
        <h1>{t("Daily deal")}</h1>
        <GamePicker compact value={game} onChange={(game) => choose({ game })} />
      </header>
      <FetchResult to={live}>
        {(today) =>
          isDay(asked) && asked < today.day ? (
            <Earlier today={today} day={asked} />
          ) : (
            <Today today={today} stale={live.stale} />
          )
        }
      </FetchResult>
    </Page>
  );
}

function Today({ today, stale }: { today: DailyPage; stale: boolean }) {
  const day = dayAfter(today.day, -1);
  const yesterday = useDaily(today.game, { day, page: wholeNumber("past") || null, size: 5 });
  return (
    <>
      <Attempt today={today} stale={stale} />
      <div class="columns">
        <div class="stack">
          <section class="panel stack" aria-labelledby="today">
            <h2 id="today">{t("Today’s winners")}</h2>
            <Ranking of={today}>
              <Empty title={t("Nobody has won it yet")}>
                <p class="muted">{t("The solver has, so it can be done.")}</p>
              </Empty>
            </Ranking>
            <Unfinished of={today} />
          </section>
          {today.best_streak > 0 && <Calendar of={today} />}
        </div>
        <PastDay live={yesterday} day={day} today={today.day} />
      </div>
    </>
  );
}

function Earlier({ today, day }: { today: DailyPage; day: string }) {
  const past = useDaily(today.game, { day, page: wholeNumber("past") || null, size: 10 });
  return (
    <div class="columns">
      <PastDay live={past} day={day} today={today.day} />
      <div class="stack">
        <a class="button primary" href={withQuery("daily", { game: today.game })}>
          {t("Today’s deal")}
        </a>
        {past.data && today.best_streak > 0 && <Calendar of={past.data} />}
      </div>
    </div>
  );
}
