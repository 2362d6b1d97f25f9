import { useMemo, useState } from "preact/hooks";
import { t } from "../../i18n";
import { clockTime } from "../../ui/words";
import type { Run } from "../replay/run";
import { leadsOver, turningPoint } from "./analysis";

interface Props {
  mine: Run;
  theirs: Run;
  again: (moves: number) => string;
}

/** The lead over time, with a cursor that starts where the most ground was about to be lost. */
export function GapChart({ mine, theirs, again }: Props) {
  const leads = useMemo(() => leadsOver(mine, theirs), [mine, theirs]);
  const [cursor, setCursor] = useState(() => turningPoint(leads));
  const { ms, moves, points } = leads[cursor] ?? { ms: 0, moves: 0, points: 0 };
  const end = leads.at(-1)?.ms || 1;
  const reach = Math.max(10, ...leads.map((lead) => Math.abs(lead.points)));
  const outline = (side: (a: number, b: number) => number) =>
    `M0 0${leads.map((lead) => `H${lead.ms / 1000}V${-side(lead.points, 0)}`).join("")}V0z`;
  const time = clockTime(ms);
  const words = t(
    "{side, select, ahead {At {time}, ahead by {points}% of the game} behind {At {time}, behind by {points}% of the game} other {At {time}, level}}",
    { time, points: Math.abs(points), side: points > 0 ? "ahead" : points < 0 ? "behind" : "level" },
  );
  const point = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    if (!event.buttons) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const at = (end * (event.clientX - left)) / width;
    setCursor(
      Math.max(
        leads.findLastIndex((lead) => lead.ms <= at),
        0,
      ),
    );
  };
  return (
    <>
      <div class="times-gap" onPointerDown={point} onPointerMove={point}>
        <svg viewBox={`0 ${-reach} ${end / 1000} ${2 * reach}`} preserveAspectRatio="none" aria-hidden="true">
          <path class="times-ahead" d={outline(Math.max)} />
          <path class="times-behind" d={outline(Math.min)} />
          <path class="times-rule" d={`M0 0H${end / 1000}`} />
          <path class="times-cursor" d={`M${ms / 1000} ${-reach}V${reach}`} />
        </svg>
        <span>{t("Ahead")}</span>
        <span>{t("Behind")}</span>
        <input
          class="visually-hidden"
          type="range"
          aria-label={t("The gap")}
          aria-valuetext={words}
          max={leads.length - 1}
          value={cursor}
          onInput={(event) => setCursor(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="row spread">
        <p>{words}</p>
        <a class="button primary" href={again(moves)}>
          {t("Play from {time}", { time })}
        </a>
      </div>
    </>
  );
}
