import "./commentary.css";
import { t } from "../../../i18n";
import type { Blame, Kind, Moment, Outlook, Sample } from "../../../protocol";
import { chanceWords, moveWords } from "../../../table";
import { Chart as LineChart } from "../../../ui/Chart";
import { clockTime, raceTime, titleOf } from "../../../ui/words";

export interface Named {
  name: string;
  kind: Kind;
  /** The class that gives the racer's colour. */
  className: string;
}

export function momentWords({ kind, ms, number, move, blame }: Moment, racer: Named): string {
  // The marks keep a right-to-left name from reordering the sentence.
  const name = `\u2068${titleOf(racer)}\u2069`;
  switch (kind) {
    case "lead":
      return t("{name} takes the lead", { name });
    case "slip":
      return number && move && blame
        ? blameWords(blame, { name, number, move: moveWords(move) })
        : t("{name} is at a dead end", { name });
    case "recovery":
      return t("{name} is back on track", { name });
    case "restart":
      return t("{name} starts again", { name });
    case "won":
      return t("{name} solves it in {time}", { name, time: raceTime(ms) });
    case "resigned":
      return t("{name} resigned", { name });
    case "lost":
      return t("{name} is out of moves", { name });
  }
}

function blameWords({ better, chance }: Blame, slip: { name: string; number: number; move: string }): string {
  const { name, number, move } = slip;
  return better
    ? t("A mistake by {name} at move {number}: {move}. Better: {better}", {
        name,
        number,
        move,
        better: moveWords(better),
      })
    : t("Bad luck for {name} at move {number}: {move} works {often}", {
        name,
        number,
        move,
        often: chanceWords(chance),
      });
}

interface TickerProps {
  moments: readonly Moment[];
  /** By seat. */
  racers: readonly Named[];
  lines: number;
}

/** The latest news, newest on top. */
export function Ticker({ moments, racers, lines }: TickerProps) {
  return (
    <div class="ticker" role="log" aria-label={t("Commentary")} style={{ "--lines": lines }}>
      {moments.slice(-lines).map((moment) => {
        const racer = racers[moment.seat];
        return (
          racer && (
            <p
              key={`${moment.seat} ${moment.kind} ${moment.ms}`}
              class={racer.className}
              data-kind={moment.kind}
            >
              <time class="ticker-time numeric">{clockTime(moment.ms)}</time>
              <span>{momentWords(moment, racer)}</span>
            </p>
          )
        );
      })}
    </div>
  );
}

const CHANCES: Partial<Record<Outlook["verdict"], string>> = {
  winnable: t("Can still be solved"),
  unwinnable: t("Dead end"),
};

/** Whether a board can still be solved. It says nothing where the solver does not know. */
export function Chances({ outlook }: { outlook: Outlook | undefined }) {
  const words = outlook && CHANCES[outlook.verdict];
  return (
    <p class="chances" data-verdict={words && outlook.verdict}>
      <span class="truncate">{words}</span>
    </p>
  );
}

/** A short race is not stretched across the whole chart. */
const LEAST_SPAN_MS = 60_000;

interface ChartProps {
  samples: readonly Sample[];
  /** By seat, the classes that give each line its colour. */
  racers: readonly { className: string }[];
  /** The seat whose line stands out. */
  featured?: number | undefined;
}

/** Everyone's progress over the race so far. */
export function Chart({ samples, racers, featured }: ChartProps) {
  if (!samples.length) return null;
  const span = Math.max(samples.at(-1)?.ms ?? 0, LEAST_SPAN_MS);
  const series = racers.map(({ className }, seat) => ({
    points: samples.map(({ ms, progress }) => [ms, progress[seat] ?? 0] as const),
    class: seat === featured ? `${className} featured` : className,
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
