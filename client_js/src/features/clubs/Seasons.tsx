import { useState } from "preact/hooks";
import { andList, t } from "../../i18n";
import { shortDate } from "../../i18n/dates";
import type { Champions, ClubPage, PastRound, Season } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { Chart } from "../../ui/Chart";
import { Segmented } from "../../ui/controls";
import { Details, FetchResult } from "../../ui/lists";
import { queryChoice, withParams } from "../../ui/router";
import { Rivals } from "../rankings/Rivals";
import { ClubFrame, seasonName } from "./ClubFrame";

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
            <SeasonTable season={shown} />
            <PointsChart season={shown} />
            {!!honours?.rivals.length && (
              <Rivals name={session.player.value?.name ?? ""} rivals={honours.rivals} />
            )}
          </div>
          <div class="stack">
            {!!honours?.seasons.length && <ChampionList seasons={honours.seasons} />}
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

function ChampionList({ seasons }: { seasons: Champions[] }) {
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

const VIEWS = [
  ["table", t("As played")],
  ["by_handicap", t("By handicap")],
] as const;

export function SeasonTable({ season }: { season: Season }) {
  const [view, setView] = useState<(typeof VIEWS)[number][0]>("table");
  const { rounds, counted } = season;
  return (
    <section class="club-table panel stack">
      <h2>{seasonName(season.season)}</h2>
      <Segmented label={t("The table")} value={view} options={VIEWS} onChange={setView} />
      <PointsTable
        caption={t("The table")}
        rows={season[view]}
        details={({ played, unfinished, handicap }) => [
          view === "by_handicap" && t("Handicap {handicap, number, ::.00}", { handicap }),
          t("{played} played", { played }),
          unfinished > 0 && t("{unfinished} not finished", { unfinished }),
        ]}
      />
      <p class="small muted">
        {view === "table"
          ? t("A point for winning the deal, and one for each rival beaten.")
          : t(
              "Each time is divided by the player’s handicap: how many times as long as the fastest they typically took over their last five wins.",
            )}{" "}
        {counted < rounds &&
          t("Everyone’s best {counted} of the {rounds} rounds count.", { counted, rounds })}
      </p>
    </section>
  );
}

const AT_FIRST = 12;

interface PointsRow {
  player: string;
  name: string;
  rank: number;
  points: number;
}

interface PointsTableProps<R> {
  caption: string;
  rows: R[];
  details: (row: R) => (string | false)[];
}

export function PointsTable<R extends PointsRow>({ caption, rows, details }: PointsTableProps<R>) {
  const [all, setAll] = useState(false);
  const me = session.player.value?.id;
  return (
    <>
      <table class="data ranking">
        <caption class="visually-hidden">{caption}</caption>
        <thead>
          <tr>
            <th class="ranking-rank">{t("Rank")}</th>
            <th>{t("Player")}</th>
            <th class="numeric">{t("Points")}</th>
          </tr>
        </thead>
        <tbody>
          {rows
            .filter(({ player }, index) => all || index < AT_FIRST || player === me)
            .map((row) => (
              <tr key={row.player} class={row.player === me ? "mine" : undefined}>
                <td class="ranking-rank">
                  <span data-rank={row.points && row.rank}>{row.rank}</span>
                </td>
                <td class="fill">
                  <div class="ranking-name">
                    <a class="plain truncate" href={`p/${row.player}`}>
                      <bdi>{row.name}</bdi>
                    </a>
                  </div>
                  <Details parts={details(row)} />
                </td>
                <td class="numeric score">{row.points}</td>
              </tr>
            ))}
        </tbody>
      </table>
      {rows.length > AT_FIRST && (
        <button type="button" class="link small" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? t("Show fewer") : t("Show all {count}", { count: rows.length })}
        </button>
      )}
    </>
  );
}

/** How each leader's points grew. The table beside it has the same figures for those who cannot see it. */
export function PointsChart({ season: { chart, table, rounds } }: { season: Season }) {
  const leaders = table.filter(({ player }) => player in chart);
  const top = Math.max(1, ...Object.values(chart).flat());
  if (rounds < 2 || !leaders.length) return null;
  const series = leaders.map(({ player }, index) => ({
    points: [0, ...(chart[player] ?? [])].map(
      (points, step, all) => [step / (all.length - 1), points] as const,
    ),
    class: `club-line-${index}`,
  }));
  return (
    <section class="panel stack">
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
        />
        <span>{t("Round {rounds}", { rounds })}</span>
      </div>
      <ul class="club-legend small">
        {leaders.map(({ player, name }, index) => (
          <li key={player}>
            <svg viewBox="0 0 24 4" aria-hidden="true">
              <path class={`club-line-${index}`} d="M0 2H24" />
            </svg>
            <bdi>{name}</bdi>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function PastRounds({ rounds }: { rounds: PastRound[] }) {
  if (!rounds.length) return null;
  return (
    <section class="panel stack">
      <h2>{t("Results")}</h2>
      <ul class="club-lines">
        {rounds.map(({ id, closed, played, winners }) => (
          <li key={id}>
            <a href={`round/${id}`}>
              <span class="muted">{shortDate(closed)}</span>
              <bdi class="truncate">{andList(winners)}</bdi>
              <span class="small muted">{t("{played} played", { played })}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
