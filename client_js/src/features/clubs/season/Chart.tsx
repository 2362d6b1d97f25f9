import { t } from "../../../i18n";
import type { Season } from "../../../protocol";
import { Chart } from "../../../ui/Chart";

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
