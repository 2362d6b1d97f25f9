import "./timeline.css";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { t } from "../../../i18n";
import { progress } from "../../../rules";
import { Chart, type Series } from "../../../ui/Chart";
import type { Playback } from "./playback";
import { boardAfter, type Run } from "./run";

export interface Curve {
  run: Run;
  /** Classes, which give its colour. */
  look: string;
}

interface Props {
  playback: Playback;
  curves: readonly Curve[];
  /** Where the playback is, in words. */
  words: string;
  /** Marks, placed by `along`. */
  children: ComponentChildren;
}

export const along = ({ end }: Playback, ms: number) => ({ left: `${(100 * ms) / (end || 1)}%` });

/** The chart of progress over time, which is also the thing to scrub. */
export function Timeline({ playback, curves, words, children }: Props) {
  const { ms, end } = playback;
  // The timeline renders on every frame of the playback, and working out a curve replays a whole game.
  const series = useMemo(
    () => curves.map(seriesOf),
    curves.flatMap(({ run, look }) => [run, look]),
  );
  return (
    <div class="timeline">
      <Chart
        class="timeline-track"
        label={t("Progress over time")}
        x={[0, end]}
        y={[-2, 102]}
        ticks={[0, 100]}
        format={String}
        series={series}
        onScrub={(at) => playback.seek(at)}
      >
        <div class="timeline-ahead" style={along(playback, ms.value)} />
        <input
          class="visually-hidden"
          type="range"
          aria-label={t("Position")}
          aria-valuetext={words}
          max={end}
          step="any"
          value={ms.value}
          onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
        />
      </Chart>
      {children}
    </div>
  );
}

function seriesOf({ run, look }: Curve): Series {
  const points = run.steps.map(([ms], index) => [ms, progress(boardAfter(run, index + 1))] as const);
  return { points: [[0, 0], ...points], shape: "steps", class: look };
}
