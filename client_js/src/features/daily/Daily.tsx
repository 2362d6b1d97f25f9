import "../../ui/styles/lists.css";
import "./daily.css";
import { t } from "../../i18n";
import { Empty } from "../../table/Empty";
import { Answer } from "../../ui/Answer";
import { chosen, GAME_IDS, wholeNumber } from "../../ui/address";
import { GamePicker } from "../../ui/GamePicker";
import { Page } from "../../ui/Page";
import { Ranking } from "../leaderboards/Ranking";
import { Attempt } from "./Attempt";
import { PastDay } from "./PastDay";
import { useDaily } from "./useDaily";

export function Daily() {
  const game = chosen("game", GAME_IDS);
  const live = useDaily(game, { page: wholeNumber("page") || null, size: 10 });
  return (
    <Page title={t("Daily deal")}>
      <header class="daily-head">
        <h1>{t("Daily deal")}</h1>
        <GamePicker game={game} />
      </header>
      <Answer to={live}>
        {(today) => (
          <>
            <Attempt today={today} stale={live.stale} />
            <div class="columns">
              <section class="panel stack" aria-labelledby="today">
                <h2 id="today">{t("Today’s winners")}</h2>
                <Ranking of={today}>
                  <Empty title={t("Nobody has cleared it yet")}>
                    <p class="muted">{t("The solver has, so it can be done.")}</p>
                  </Empty>
                </Ranking>
              </section>
              <PastDay game={game} today={today.day} />
            </div>
          </>
        )}
      </Answer>
    </Page>
  );
}
