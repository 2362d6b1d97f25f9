import { useMemo, useState } from "preact/hooks";
import { t } from "../../../i18n";
import { Chart, type Series } from "../../../ui/Chart";
import { clockTime } from "../../../ui/words";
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
  const area = (side: (a: number, b: number) => number, look: string): Series => ({
    points: leads.map((lead) => [lead.ms, side(lead.points, 0)]),
    shape: "steps",
    fillTo: 0,
    class: look,
  });
  const cursorLine = { points: [-reach, reach].map((y) => [ms, y] as const), class: "times-cursor" };
  const series = [area(Math.max, "times-ahead"), area(Math.min, "times-behind"), cursorLine];
  const time = clockTime(ms);
  const words = t(
    "{side, select, ahead {At {time}, ahead by {points}% of the game} behind {At {time}, behind by {points}% of the game} other {At {time}, level}}",
    { time, points: Math.abs(points), side: points > 0 ? "ahead" : points < 0 ? "behind" : "level" },
  );
  const scrub = (at: number) =>
    setCursor(
      Math.max(
        0,
        leads.findLastIndex((lead) => lead.ms <= at),
      ),
    );
  return (
    <>
      <Chart
        class="times-gap"
        label={words}
        x={[0, end]}
        y={[-reach, reach]}
        ticks={[0]}
        series={series}
        onScrub={scrub}
      >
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
      </Chart>
      <div class="row spread">
        <p>{words}</p>
        <a class="button primary" href={again(moves)}>
          {t("Play from {time}", { time })}
        </a>
      </div>
    </>
  );
}
