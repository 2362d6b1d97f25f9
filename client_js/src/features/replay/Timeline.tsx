import "./timeline.css";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { t } from "../../i18n";
import { progress } from "../../rules";
import type { Playback } from "./playback";
import { boardAfter, type Run } from "./run";

const TOP = 100;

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
  const scrub = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    const track = event.currentTarget;
    if (event.type === "pointerdown" && event.button === 0) track.setPointerCapture(event.pointerId);
    if (!track.hasPointerCapture(event.pointerId)) return;
    const { left, width } = track.getBoundingClientRect();
    playback.seek((end * (event.clientX - left)) / width);
  };
  return (
    <div class="timeline">
      <div class="timeline-scale" aria-hidden="true">
        <span>{TOP}</span>
        <span>0</span>
      </div>
      <div class="timeline-track" onPointerDown={scrub} onPointerMove={scrub}>
        <svg viewBox={`0 -2 ${end / 1000 || 1} ${TOP + 4}`} preserveAspectRatio="none" role="img">
          <title>{t("Progress over time")}</title>
          {curves.map((curve, index) => (
            <Line key={index} {...curve} />
          ))}
        </svg>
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
      </div>
      {children}
    </div>
  );
}

function Line({ run, look }: Curve) {
  const path = useMemo(() => {
    const height = (moves: number) => TOP - progress(boardAfter(run, moves));
    return `M0 ${TOP}${run.steps.map(([ms], index) => `H${ms / 1000}V${height(index + 1)}`).join("")}`;
  }, [run]);
  return <path class={look} d={path} />;
}
