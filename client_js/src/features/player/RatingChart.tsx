import { t } from "../../i18n";
import { shortDate } from "../../i18n/dates";
import type { CareerView } from "../../protocol";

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
  const [top, bottom] = [Math.max(...ticks), Math.min(...ticks)];
  const depth = (rating: number) => (100 * (top - rating)) / (top - bottom);
  const line = chart
    .map(([, rating], index) => `${(100 * index) / (chart.length - 1)} ${depth(rating)}`)
    .join("L");
  const count = chart.length;
  return (
    <section class="panel stack">
      <h2>{t("Rating")}</h2>
      <div
        class="career-chart"
        role="img"
        aria-label={t("Rating over {count, plural, one {# race} other {# races}}: from {first} to {last}", {
          count,
          first: first[1],
          last: last[1],
        })}
      >
        {ticks.map((tick) => (
          <span key={tick} class="career-tick" style={{ top: `${depth(tick)}%` }}>
            {tick}
          </span>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {ticks.map((tick) => (
            <path key={tick} class="career-rule" d={`M0 ${depth(tick)}H100`} />
          ))}
          <path class="career-area" d={`M${line}V100H0z`} />
          <path class="career-line" d={`M${line}`} />
          <path class="career-line career-now" d={`M100 ${depth(last[1])}v0`} />
        </svg>
      </div>
      <p class="career-span row spread muted">
        <span>{shortDate(first[0])}</span>{" "}
        <span>{t("{count, plural, one {# race} other {# races}}", { count })}</span>{" "}
        <span>{shortDate(last[0])}</span>
      </p>
    </section>
  );
}
