import { andList, t } from "../../../i18n";
import type { Champions, ClubPage } from "../../../protocol";
import { session } from "../../../session";
import { route, useApi } from "../../../session/api";
import { chosen, withParams } from "../../../ui/address";
import { FetchResult } from "../../../ui/FetchResult";
import { Rivals } from "../../rankings/Rivals";
import { ClubFrame } from "../ClubFrame";
import { seasonName } from "../words";
import { PointsChart } from "./Chart";
import { PastRounds } from "./PastRounds";
import { SeasonTable } from "./SeasonTable";

export const Seasons = ({ id }: { id: string }) => (
  <ClubFrame id={id}>
    {({ club }) =>
      club.seasons.length ? (
        <History club={club} />
      ) : (
        <p class="panel muted">{t("The first season begins when the first round closes.")}</p>
      )
    }
  </ClubFrame>
);

function History({ club }: { club: ClubPage }) {
  const honours = useApi(route("api/clubs/{club}/honours", { club: club.id }), { live: true }).data;
  const season = chosen("season", [...club.seasons, ...(honours?.seasons.map(({ season }) => season) ?? [])]);
  const live = useApi(route("api/clubs/{club}/seasons/{season}", { club: club.id, season }), { live: true });
  return (
    <FetchResult to={live}>
      {(shown) => (
        <div class="columns">
          <div class="stack">
            <SeasonTable season={shown} />
            <PointsChart season={shown} />
            {!!honours?.rivals.length && (
              <Rivals name={session.player.value?.name ?? ""} rivals={honours.rivals} />
            )}
          </div>
          <div class="stack">
            {!!honours?.seasons.length && <Roll seasons={honours.seasons} />}
            <PastRounds rounds={shown.latest} />
            <div class="row">
              <a class="button" href={`api/clubs/${club.id}/results.csv`} download>
                {t("Download every result as CSV")}
              </a>
            </div>
          </div>
        </div>
      )}
    </FetchResult>
  );
}

function Roll({ seasons }: { seasons: Champions[] }) {
  const names = (people: Champions["champions"]) => andList(people.map(({ name }) => name));
  return (
    <section class="panel stack">
      <h2>{t("Champions")}</h2>
      <ul class="club-lines">
        {seasons.map(({ season, champions, by_handicap }) => (
          <li key={season}>
            <a href={withParams({ season })}>
              <span class="muted">{seasonName(season)}</span>
              <span>
                <bdi>{names(champions)}</bdi>
                {by_handicap.length > 0 && (
                  <small class="muted">{t("By handicap: {names}", { names: names(by_handicap) })}</small>
                )}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
