import { andList, t } from "../../i18n";
import { shortDate } from "../../i18n/dates";
import type { Champions, ClubPage, Season } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { Avatar, colourOf } from "../../ui/Avatar";
import { Chart } from "../../ui/Chart";
import { Details } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { FetchResult } from "../../ui/lists";
import { queryChoice, withParams } from "../../ui/router";
import { Rivals } from "../rankings/Rivals";
import { ClubFrame, seasonName } from "./ClubFrame";
import { championsLine, namesOf } from "./honours";
import { Podium } from "./Podium";
import { SeasonTable } from "./Standings";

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
  const season = queryChoice("season", [
    ...club.seasons,
    ...(honours?.seasons.map(({ season }) => season) ?? []),
  ]);
  const live = useApi(route("api/clubs/{club}/seasons/{season}", { club: club.id, season }), { live: true });
  return (
    <FetchResult to={live}>
      {(shown) => (
        <div class="columns">
          <div class="stack">
            {!!shown.champions?.champions.length && (
              <p class="club-news notice gold">
                <Icon name="crown" /> {championsLine(shown.champions)}
              </p>
            )}
            {!!shown.champions?.champions.length && (
              <Podium club={club} season={shown} champions={shown.champions} />
            )}
            <SeasonTable season={shown} />
            <PointsChart season={shown} />
          </div>
          <div class="stack">
            {!!honours?.seasons.length && <ChampionList seasons={honours.seasons} />}
            {!!honours?.rivals.length && (
              <Rivals name={session.player.value?.name ?? ""} rivals={honours.rivals} />
            )}
            <PastRounds season={shown} />
            <Details>
              <a href={`api/clubs/${club.id}/results.xlsx`} download>
                {t("Download as a spreadsheet")}
              </a>
            </Details>
          </div>
        </div>
      )}
    </FetchResult>
  );
}

function ChampionList({ seasons }: { seasons: Champions[] }) {
  return (
    <section class="panel stack">
      <h2>{t("Champions")}</h2>
      <ul class="lines">
        {seasons.map(({ season, champions, against_usual, by_handicap }) => (
          <li key={season}>
            <a href={withParams({ season })}>
              <span class="muted">{seasonName(season)}</span>
              <Avatar player={{ id: champions[0]?.player ?? null }} />
              <div class="fill">
                <bdi class="plain">{namesOf(champions)}</bdi>
                {against_usual.length + by_handicap.length > 0 && (
                  <p class="small">
                    {t("Most improved: {names}", { names: namesOf([...against_usual, ...by_handicap]) })}
                  </p>
                )}
              </div>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** How each leader's points grew. The table beside it has the same figures for those who cannot see it. */
function PointsChart({ season: { chart, table, rounds } }: { season: Season }) {
  const leaders = table
    .filter(({ player }) => player in chart)
    .map(({ player, name }) => ({ id: player, name }));
  const top = Math.max(1, ...Object.values(chart).flat());
  if (rounds < 2 || !leaders.length) return null;
  const series = leaders.map(({ id }) => ({
    points: [0, ...(chart[id] ?? [])].map((points, step, all) => [step / (all.length - 1), points] as const),
    class: colourOf(id, leaders),
  }));
  return (
    <section class="club-race panel felt stack">
      <h2>{t("Round by round")}</h2>
      <div class="club-chart">
        <span>{top}</span>
        <Chart
          class="club-points"
          label={t("Points after each round")}
          x={[0, 1]}
          y={[0, top]}
          ticks={[0, top]}
          series={series}
        >
          {leaders.toReversed().map(({ id }) => (
            <span
              key={id}
              class={colourOf(id, leaders)}
              style={{ bottom: `${(100 * (chart[id]?.at(-1) ?? 0)) / top}%` }}
            >
              <Avatar player={{ id }} />
            </span>
          ))}
        </Chart>
        <span>{t("Round {rounds}", { rounds })}</span>
      </div>
      <ul class="club-legend small">
        {leaders.map(({ id, name }) => (
          <li key={id} class={colourOf(id, leaders)}>
            <Avatar player={{ id }} />
            <bdi>{name}</bdi>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function PastRounds({ season: { latest: rounds, table } }: { season: Season }) {
  // A round names its winners, and no two players share a name.
  const idOf = (winner?: string) => table.find(({ name }) => name === winner)?.player ?? null;
  if (!rounds.length) return null;
  return (
    <section class="panel stack">
      <h2>{t("Round winners")}</h2>
      <ul class="lines">
        {rounds.map(({ id, closed, played, winners, against_usual }) => (
          <li key={id}>
            <a href={`round/${id}`}>
              <span class="muted">{shortDate(closed)}</span>
              <Avatar player={{ id: idOf(winners[0]) }} />
              <bdi class="fill plain truncate">{andList([...new Set([...winners, ...against_usual])])}</bdi>
              <span class="small muted">{t("{played} played", { played })}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
