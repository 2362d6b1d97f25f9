import "./commentary.css";
import { t } from "../../i18n";
import type { Sample } from "../../protocol";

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
  return (
    <svg class="chart" viewBox={`0 -3 ${span / 1000} 106`} preserveAspectRatio="none" role="img">
      <title>{t("Progress over the race so far")}</title>
      <path class="chart-rules" d={`M0 0H${span / 1000}M0 50H${span / 1000}`} />
      {racers.map(({ look }, seat) => (
        <polyline
          key={seat}
          class={seat === featured ? `${look} featured` : look}
          points={samples.map(({ ms, progress }) => `${ms / 1000},${100 - (progress[seat] ?? 0)}`).join(" ")}
        />
      ))}
    </svg>
  );
}
