import { rich, richList, t } from "../../i18n";
import { shortDate } from "../../i18n/dates";
import type { PastRace } from "../../protocol";
import { route, useApi } from "../../session/api";
import { Empty } from "../../table/Empty";
import { replayOf, wholeNumber } from "../../ui/address";
import { FetchResult } from "../../ui/FetchResult";
import { Pager } from "../../ui/Pager";
import { RacerName } from "../../ui/RacerName";
import { cardCount, DIFFICULTY_NAMES, GAME_NAMES, raceTime } from "../../ui/words";

const ORIGINS = {
  sealed: t("Unranked"),
  numbered: t("Chosen deal"),
  ghost: t("Ghost race"),
  daily: t("Daily deal"),
};

const OCCASIONS: Partial<Record<string, string>> = {
  round: t("Round"),
  club: t("Club room"),
  heat: t("Tournament"),
};

export function History({ player }: { player: string }) {
  const live = useApi(
    route("api/players/{player}/races", { player, page: wholeNumber("page") || null, size: 10 }),
    { live: true },
  );
  return (
    <section class="panel stack" aria-labelledby="history">
      <h2 id="history">{t("History")}</h2>
      <FetchResult to={live}>
        {(history) =>
          history.total ? (
            <>
              <table class="data ranking">
                <thead>
                  <tr>
                    <th class="ranking-rank">{t("Place")}</th>
                    <th>{t("Race")}</th>
                    <th class="numeric">{t("Result")}</th>
                  </tr>
                </thead>
                <tbody>
                  {history.races.map((race) => (
                    <Row key={race.race ?? race.at} race={race} />
                  ))}
                </tbody>
              </table>
              <Pager of={history} />
            </>
          ) : (
            <Empty title={t("No races yet")}>
              <p class="muted">{t("Each finished race will be here, with its replay.")}</p>
            </Empty>
          )
        }
      </FetchResult>
    </section>
  );
}

function Row({ race }: { race: PastRace }) {
  const { game, origin, settings, at, status, place, best, ms, ranked, rivals } = race;
  const won = status === "won";
  const result = won ? raceTime(ms) : cardCount(best);
  const replay = replayOf(race);
  return (
    <tr>
      <td class="ranking-rank">
        <span data-rank={won && rivals.length ? place : 0}>{rivals.length ? place : "–"}</span>
      </td>
      <td class="fill">
        <p class="truncate">
          {rivals.length
            ? rich("Against <rivals></rivals>", {
                rivals: () => richList(rivals.map((rival, index) => <RacerName key={index} {...rival} />)),
              })
            : t("Solo")}
        </p>
        <p class="detail truncate">
          {shortDate(at)} · {GAME_NAMES[game]} ·{" "}
          {ranked
            ? DIFFICULTY_NAMES[settings.difficulty]
            : (OCCASIONS[race.occasion.kind] ?? ORIGINS[origin])}
          {race.removed && ` · ${t("Removed")}`}
        </p>
        {race.mistimed && <p class="detail">{t("Not timed: the server’s clock went wrong")}</p>}
      </td>
      <td class="numeric score">
        {replay ? <a href={replay}>{result}</a> : result}
        <p class="detail">
          {race.void ? t("Struck off") : !replay ? t("Still sealed") : won ? t("Replay") : t("Review")}
        </p>
      </td>
    </tr>
  );
}
