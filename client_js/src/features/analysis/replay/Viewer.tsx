import "./viewer.css";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { rich, t } from "../../../i18n";
import type { Story } from "../../../protocol";
import { type Board, isWon, progress } from "../../../rules";
import { BoardView, moveWords } from "../../../table";
import { Chart, type Series } from "../../../ui/Chart";
import { Glyph, type GlyphName } from "../../../ui/Glyph";
import { useWakeLock } from "../../../ui/Page";
import { clockTime, percent, raceTime } from "../../../ui/words";
import { Chances } from "../../rooms/watch/Commentary";
import { verdictInReplay } from "../../rooms/watch/story";
import { type Playback, SPEEDS } from "./playback";
import { boardAfter, movesOf, type Run } from "./run";

const MOST_IN_A_ROW = 5;
const KEY_NAMES = {
  Home: t("key|Home"),
  ArrowLeft: t("Left"),
  Space: t("Space"),
  ArrowRight: t("Right"),
  End: t("key|End"),
};

interface ViewerProps {
  playback: Playback;
  curves: readonly Curve[];
  /** False for moves that nobody timed, which are counted instead. */
  timed: boolean;
  marks?: ComponentChildren;
  /** The way to switch between racers. */
  tabs?: ComponentChildren;
  /** A tile for each of the playback's runs. */
  children: ComponentChildren;
}

/** Boards, with the timeline and the controls that play them. */
export function Viewer({ children, tabs, ...props }: ViewerProps) {
  useControls(props.playback);
  useWakeLock();
  const boards = props.playback.runs.length;
  const rows = boards > MOST_IN_A_ROW ? 2 : 1;
  return (
    <section class="replay-theatre" aria-label={t("Replay")}>
      {tabs}
      <div
        class="replay-tiles"
        data-boards={boards}
        style={{ "--rows": rows, "--columns": Math.ceil(boards / rows) }}
      >
        {children}
      </div>
      <Transport {...props} />
    </section>
  );
}

/** It is rendered on every frame, which the boards are spared. */
function Transport({ playback, curves, timed, marks }: Omit<ViewerProps, "children">) {
  const { ms, frame, frames, end, playing, speed } = playback;
  const [now, total] = timed
    ? [raceTime(ms.value), clockTime(end)]
    : [t("Move {number}", { number: frame.value }), frames];
  return (
    <div class="replay-transport">
      <Timeline playback={playback} curves={curves} words={t("{now} of {total}", { now, total })}>
        {marks}
      </Timeline>
      <p class="replay-now numeric">
        {rich("<strong>{now}</strong> <rest>of {total}</rest>", {
          now,
          total,
          rest: (text) => <span>{text}</span>,
        })}
      </p>
      <div class="replay-buttons">
        <Control glyph="first" label={t("To the start")} keys="Home" run={() => playback.goTo(0)} />
        <Control glyph="previous" label={t("Previous move")} keys="ArrowLeft" run={() => playback.step(-1)} />
        <Control
          glyph={playing.value ? "pause" : "play"}
          label={playing.value ? t("Pause") : t("replay|Play")}
          keys="Space"
          run={() => playback.toggle()}
        />
        <Control glyph="next" label={t("Next move")} keys="ArrowRight" run={() => playback.step(1)} />
        <Control glyph="last" label={t("To the end")} keys="End" run={() => playback.goTo(frames)} />
      </div>
      <select
        class="replay-speed"
        aria-label={t("Speed")}
        onChange={(event) => {
          speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((times) => (
          <option key={times} value={times} selected={times === speed.value}>
            {times}×
          </option>
        ))}
      </select>
    </div>
  );
}

function Control({
  glyph,
  label,
  keys,
  run,
}: {
  glyph: GlyphName;
  label: string;
  keys: keyof typeof KEY_NAMES;
  run: () => void;
}) {
  return (
    <button
      type="button"
      class={keys === "Space" ? "button replay-play" : "button quiet"}
      title={`${label} (${KEY_NAMES[keys]})`}
      aria-label={label}
      aria-keyshortcuts={keys}
      onClick={run}
    >
      <Glyph name={glyph} />
    </button>
  );
}

/** Points out a move that is yet to be played. */
export interface Note {
  tone: "mistake" | "blameless" | "better";
  move: string;
  label: string;
}

interface TileProps {
  board: Board;
  className: string;
  /** Whose game it is. */
  children: ComponentChildren;
  note?: Note | undefined;
  /** For a game that was played in a race. */
  commentary?: { story: Story; seat: { seat: number; run: Run } } | undefined;
  /** Whether a screen reader should read each new caption out. */
  spoken?: boolean;
}

export function Tile({ board, className, children, note, commentary, spoken }: TileProps) {
  const { lastMove, moves, position } = board;
  const caption =
    lastMove === null
      ? t("The deal")
      : t("Move {number}: {move}", { number: moves, move: moveWords(lastMove) });
  const highlight = note?.move ?? (isWon(position) ? null : lastMove);
  // One move changes one board of up to sixteen.
  const view = useMemo(() => <BoardView board={board} highlight={highlight} />, [board, highlight]);
  return (
    <figure class={`replay-tile felt ${className}`} data-tone={note?.tone} data-moves={moves}>
      <div class="replay-who">
        {children}
        <span class={isWon(position) ? "replay-count won numeric" : "replay-count numeric"}>
          {percent(progress(board))}
        </span>
      </div>
      {view}
      {commentary && !isWon(position) && <Chances outlook={outlookAfter(moves, commentary)} />}
      <figcaption class="truncate" aria-live={spoken ? "polite" : "off"}>
        {note ? `${note.label}: ${moveWords(note.move)}` : caption}
      </figcaption>
    </figure>
  );
}

const outlookAfter = (moves: number, { story, seat: { seat, run } }: NonNullable<TileProps["commentary"]>) =>
  verdictInReplay(story, seat, movesOf(run, run.steps.length), moves);

interface Curve {
  run: Run;
  /** Classes, which give its colour. */
  className: string;
}

interface TimelineProps {
  playback: Playback;
  curves: readonly Curve[];
  /** Where the playback is, in words. */
  words: string;
  /** Marks, placed by `along`. */
  children: ComponentChildren;
}

export const along = ({ end }: Playback, ms: number) => ({ left: `${(100 * ms) / (end || 1)}%` });

/** The chart of progress over time, which is also the thing to scrub. */
function Timeline({ playback, curves, words, children }: TimelineProps) {
  const { ms, end } = playback;
  // The timeline renders on every frame of the playback, and working out a curve replays a whole game.
  const series = useMemo(
    () => curves.map(seriesOf),
    curves.flatMap(({ run, className }) => [run, className]),
  );
  return (
    <div class="timeline">
      <Chart
        class="timeline-track"
        label={t("Progress over time")}
        x={[0, end]}
        y={[-2, 102]}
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

function seriesOf({ run, className }: Curve): Series {
  const points = run.steps.map(([ms], index) => [ms, progress(boardAfter(run, index + 1))] as const);
  return { points: [[0, 0], ...points], shape: "steps", class: className };
}

/** A hidden tab gets no frames, and should not leap ahead on its return. */
const LONGEST_FRAME_MS = 250;

const KEYS: Record<string, (playback: Playback, stride: number) => void> = {
  " ": (playback) => playback.toggle(),
  ArrowLeft: (playback, stride) => playback.step(-stride),
  ArrowRight: (playback, stride) => playback.step(stride),
  Home: (playback) => playback.goTo(0),
  End: (playback) => playback.goTo(playback.frames),
};

/** Runs a playback while it is playing, and lets the keyboard drive it. */
function useControls(playback: Playback): void {
  const playing = playback.playing.value;
  useEffect(() => {
    if (!playing) return;
    let before: number | undefined;
    let request = requestAnimationFrame(function tick(now) {
      request = requestAnimationFrame(tick);
      // A pause takes effect before this effect is cleaned up.
      if (playback.playing.peek()) playback.advance(Math.min(now - (before ?? now), LONGEST_FRAME_MS));
      before = now;
    });
    return () => cancelAnimationFrame(request);
  }, [playback, playing]);

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const act = KEYS[event.key];
      if (!act || event.altKey || event.ctrlKey || event.metaKey || isTakenBy(event.target, event.key))
        return;
      event.preventDefault();
      act(playback, event.shiftKey ? 10 : 1);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [playback]);
}

function isTakenBy(target: EventTarget | null, key: string): boolean {
  const owners = `dialog, select, textarea, input:not([type=range])${key === " " ? ", button" : ""}`;
  return target instanceof Element && target.closest(owners) !== null;
}
