import "./commentary.css";
import { t } from "../../../i18n";
import type { Sample } from "../../../protocol";
import { Chart as LineChart } from "../../../ui/Chart";

/** A short race is not stretched across the whole chart. */
const LEAST_SPAN_MS = 60_000;

interface Props {
  samples: readonly Sample[];
  /** By seat, the classes that give each line its colour. */
  racers: readonly { look: string }[];
  /** The seat whose line stands out. */
  featured?: number | undefined;
}

/** Everyone's progress over the race so far. */
export function Chart({ samples, racers, featured }: Props) {
  if (!samples.length) return null;
  const span = Math.max(samples.at(-1)?.ms ?? 0, LEAST_SPAN_MS);
  const series = racers.map(({ look }, seat) => ({
    points: samples.map(({ ms, progress }) => [ms, progress[seat] ?? 0] as const),
    class: seat === featured ? `${look} featured` : look,
  }));
  const label = t("Progress over the race so far");
  return (
    <LineChart
      class="progress-chart"
      label={label}
      x={[0, span]}
      y={[-3, 103]}
      ticks={[50, 100]}
      series={series}
    />
  );
}
