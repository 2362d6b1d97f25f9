import { t } from "../../i18n";
import { shortDate } from "../../i18n/dates";
import type { CareerView, Times, WinningTime } from "../../protocol";
import type { GameId } from "../../rules";
import { route, useApi } from "../../session/api";
import { Chart } from "../../ui/Chart";
import { queryChoice, replayOf, withParams } from "../../ui/router";
import { clockTime, DIFFICULTY_NAMES, raceTime } from "../../ui/words";

/** Round ratings that span all of `ratings`, highest first. */
function ticksFor(ratings: number[]): number[] {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const step = [10, 25, 50, 100, 250].find((size) => high - low <= 4 * size) ?? 500;
  const [bottom, top] = [Math.ceil(low / step) - 1, Math.floor(high / step) + 1];
  return Array.from({ length: top - bottom + 1 }, (_, index) => (top - index) * step);
}

/** Races are evenly spaced: by date, an evening's races would fall on one spot. */
export function RatingChart({ chart }: { chart: CareerView["chart"] }) {
  const [first, last] = [chart[0], chart.at(-1)];
  if (!first || !last || first === last) {
    return (
      <section class="panel stack">
        <h2>{t("Rating")}</h2>
        <p class="muted">{t("The chart begins after two races against other people.")}</p>
      </section>
    );
  }
  const ticks = ticksFor(chart.map(([, rating]) => rating));
  const count = chart.length;
  const points = chart.map(([, rating], index) => [index, rating] as const);
  const bottom = Math.min(...ticks);
  return (
    <section class="panel stack">
      <h2>{t("Rating")}</h2>
      <Chart
        class="career-chart"
        label={t("Rating over {count, plural, one {# race} other {# races}}: from {first} to {last}", {
          count,
          first: first[1],
          last: last[1],
        })}
        x={[0, count - 1]}
        y={[bottom, Math.max(...ticks)]}
        ticks={ticks}
        format={String}
        series={[
          { points, fillTo: bottom, class: "career-area" },
          { points },
          { points: points.slice(-1), shape: "dots", class: "career-now" },
        ]}
      />
      <p class="career-span row spread muted">
        <span>{shortDate(first[0])}</span>{" "}
        <span>{t("{count, plural, one {# race} other {# races}}", { count })}</span>{" "}
        <span>{shortDate(last[0])}</span>
      </p>
    </section>
  );
}

const averageOfLast = (count: number, wins: WinningTime[]): number =>
  wins.slice(-count).reduce((sum, { ms }) => sum + ms, 0) / Math.min(count, wins.length);

const AVERAGES = [5, 20];

/** A player's times in one game, once they have a win. */
export function WinningTimes({ player, game }: { player: string; game: GameId }) {
  const all =
    useApi(route("api/players/{player}/times/{game}", { player, game }), { live: true }).data?.times ?? [];
  const mostPlayed = all.toSorted((a, b) => b.wins - a.wins).map(({ difficulty }) => difficulty);
  const shown = all.find(({ difficulty }) => difficulty === queryChoice("difficulty", mostPlayed));
  if (!shown) return null;
  return (
    <section class="panel stack" aria-label={t("Winning times")}>
      <h2>{t("Winning times")}</h2>
      {shown.recent.length > 1 && <WinsChart times={shown} />}
      <table class="data times-table">
        <thead>
          <tr>
            <th>{t("Difficulty")}</th>
            <th class="numeric">{t("Best")}</th>
            {AVERAGES.map((count) => (
              <th key={count} class="numeric">
                {t("Last {count}", { count })}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {all.map(({ difficulty, best, recent }) => (
            <tr key={difficulty}>
              <th>
                {difficulty === shown.difficulty ? (
                  DIFFICULTY_NAMES[difficulty]
                ) : (
                  <a href={withParams({ difficulty })}>{DIFFICULTY_NAMES[difficulty]}</a>
                )}
              </th>
              <td class="numeric">
                <a href={replayOf(best) ?? undefined}>{raceTime(best.ms)}</a>
              </td>
              {AVERAGES.map((count) => (
                <td key={count} class="numeric">
                  {recent.length < count ? "–" : raceTime(averageOfLast(count, recent))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** Wins are evenly spaced: by date, an evening's would fall on one spot. */
function WinsChart({ times: { difficulty, recent } }: { times: Times }) {
  const all = recent.map(({ ms }) => ms);
  const [fastest, slowest] = [Math.min(...all), Math.max(...all)];
  const wins = all.map((ms, index) => [index, ms] as const);
  const averages = recent.map((_, index) => [index, averageOfLast(5, recent.slice(0, index + 1))] as const);
  const days = new Set([recent[0], recent.at(-1)].map((win) => shortDate(win?.at ?? 0)));
  const caption = t("{difficulty}: the last {count} wins, and the average of 5", {
    difficulty: DIFFICULTY_NAMES[difficulty],
    count: all.length,
  });
  return (
    <>
      <Chart
        class="times-wins"
        label={caption}
        x={[0, all.length - 1]}
        y={[fastest, slowest]}
        ticks={[fastest, slowest]}
        format={clockTime}
        series={[{ points: wins, shape: "dots", class: "times-dots" }, { points: averages }]}
      />
      <p class="small muted">
        {caption}
        <br />
        {[...days].join(" – ")}
      </p>
    </>
  );
}
