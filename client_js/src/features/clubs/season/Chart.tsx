import { t } from "../../../i18n";
import type { Season } from "../../../protocol";

/** How each leader's points grew. The table beside it has the same figures for those who cannot see it. */
export function Chart({ season: { chart, table, rounds } }: { season: Season }) {
  const leaders = table.filter(({ player }) => player in chart);
  const top = Math.max(1, ...Object.values(chart).flat());
  if (rounds < 2 || !leaders.length) return null;
  const line = (points: number[]) =>
    points
      .map((value, step) => `L${(100 * (step + 1)) / points.length} ${100 - (100 * value) / top}`)
      .join("");
  return (
    <section class="panel stack">
      <h2>{t("Round by round")}</h2>
      <div class="club-chart">
        <span>{top}</span>
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          role="img"
          aria-label={t("Points after each round")}
        >
          {leaders.map(({ player }, index) => (
            <path key={player} data-line={index} d={`M0 100${line(chart[player] ?? [])}`} />
          ))}
        </svg>
        <span>{t("Round {rounds}", { rounds })}</span>
      </div>
      <ul class="club-legend small">
        {leaders.map(({ player, name }, index) => (
          <li key={player}>
            <svg viewBox="0 0 24 4" aria-hidden="true">
              <path data-line={index} d="M0 2H24" />
            </svg>
            <bdi>{name}</bdi>
          </li>
        ))}
      </ul>
    </section>
  );
}
