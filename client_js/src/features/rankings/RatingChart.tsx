import { t } from "../../i18n";
import { shortDate } from "../../i18n/dates";
import type { CareerView } from "../../protocol";
import { Chart } from "../../ui/Chart";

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
