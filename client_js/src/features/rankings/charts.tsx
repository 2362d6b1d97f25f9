import { t } from "../../i18n";
import { shortDate } from "../../i18n/dates";
import type { CareerView, RatingEntry, Times, WinningTime } from "../../protocol";
import type { GameId } from "../../rules";
import { route, useApi } from "../../session/api";
import { Chart } from "../../ui/Chart";
import { queryChoice, replayOf, withParams } from "../../ui/router";
import { clockTime, DIFFICULTY_NAMES, ordinal, raceTime } from "../../ui/words";

/** Round ratings that span all of `ratings`, highest first. */
function ticksFor(ratings: number[]): number[] {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const step = [10, 25, 50, 100, 250].find((size) => high - low <= 4 * size) ?? 500;
  const [bottom, top] = [Math.ceil(low / step) - 1, Math.floor(high / step) + 1];
  return Array.from({ length: top - bottom + 1 }, (_, index) => (top - index) * step);
}

export function Rating({ rating, chart }: { rating: RatingEntry; chart: CareerView["chart"] }) {
  return (
    <section class="panel stack" aria-label={t("Skill rating")}>
      <h2>{t("Skill rating")}</h2>
      <p>
        <strong>{rating.rating}</strong> · {ordinal(rating.rank)}{" "}
        {rating.provisional && <span class="badge">{t("Provisional")}</span>}
      </p>
      <RatingChart chart={chart} />
    </section>
  );
}

/** Races are evenly spaced: by date, an evening's races would fall on one spot. */
function RatingChart({ chart }: { chart: CareerView["chart"] }) {
  const [first, last] = [chart[0], chart.at(-1)];
  if (!first || !last || first === last) {
    return <p class="muted">{t("The chart begins after two races against other people.")}</p>;
  }
  const ticks = ticksFor(chart.map(([, rating]) => rating));
  const count = chart.length;
  const points = chart.map(([, rating], index) => [index, rating] as const);
  const bottom = Math.min(...ticks);
  return (
    <>
      <Chart
        class="career-chart"
        label={t("Skill rating over {count, plural, one {# race} other {# races}}: from {first} to {last}", {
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
    </>
  );
}

const averageOfLast = (count: number, wins: WinningTime[]): number =>
  wins.slice(-count).reduce((sum, { ms }) => sum + ms, 0) / Math.min(count, wins.length);

/** A player's times in one game, once they have solved a deal. */
export function SolveTimes({ player, game }: { player: string; game: GameId }) {
  const all =
    useApi(route("api/players/{player}/times/{game}", { player, game, of: "all" }), { live: true }).data
      ?.times ?? [];
  const mostPlayed = all.toSorted((a, b) => b.wins - a.wins).map(({ difficulty }) => difficulty);
  const shown = all.find(({ difficulty }) => difficulty === queryChoice("difficulty", mostPlayed));
  if (!shown) return null;
  return (
    <section class="panel stack" aria-label={t("Times")}>
      <h2>{t("Times")}</h2>
      {shown.recent.length > 1 && <TimesChart times={shown} />}
      <table class="data career-difficulties">
        <thead>
          <tr>
            <th>{t("Difficulty")}</th>
            <th class="numeric">{t("Solved")}</th>
            <th class="numeric">{t("Best")}</th>
            <th class="numeric">{t("time|Recent")}</th>
          </tr>
        </thead>
        <tbody>
          {all.map(({ difficulty, wins, best, recent_ms }) => (
            <tr key={difficulty}>
              <th>
                {difficulty === shown.difficulty ? (
                  DIFFICULTY_NAMES[difficulty]
                ) : (
                  <a href={withParams({ difficulty })}>{DIFFICULTY_NAMES[difficulty]}</a>
                )}
              </th>
              <td class="numeric">{wins}</td>
              <td class="numeric">
                <a href={(best.race && replayOf(best)) || undefined}>{raceTime(best.ms)}</a>
              </td>
              <td class="numeric">{clockTime(recent_ms)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** Games are evenly spaced: by date, an evening's would fall on one spot. */
function TimesChart({ times: { difficulty, recent } }: { times: Times }) {
  const all = recent.map(({ ms }) => ms);
  const [fastest, slowest] = [Math.min(...all), Math.max(...all)];
  const wins = all.map((ms, index) => [index, ms] as const);
  const averages = recent.map((_, index) => [index, averageOfLast(5, recent.slice(0, index + 1))] as const);
  const days = new Set([recent[0], recent.at(-1)].map((win) => shortDate(win?.at ?? 0)));
  const caption = t("{difficulty}: the last {count} times, and the average of 5", {
    difficulty: DIFFICULTY_NAMES[difficulty],
    count: all.length,
  });
  return (
    <>
      <Chart
        class="career-times"
        label={caption}
        x={[0, all.length - 1]}
        y={[fastest, slowest]}
        ticks={[fastest, slowest]}
        format={clockTime}
        series={[{ points: wins, shape: "dots", class: "career-dots" }, { points: averages }]}
      />
      <p class="small muted">
        {caption}
        <br />
        {[...days].join(" – ")}
      </p>
    </>
  );
}
