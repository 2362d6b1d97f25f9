import "./viewer.css";
import type { ComponentChildren } from "preact";
import { rich, t } from "../../../i18n";
import { Glyph, type GlyphName } from "../../../ui/Glyph";
import { clockTime, raceTime } from "../../../ui/words";
import { useWakeLock } from "../../rooms/race/useWakeLock";
import { type Playback, SPEEDS } from "./playback";
import { type Curve, Timeline } from "./Timeline";
import { useControls } from "./useControls";

const MOST_IN_A_ROW = 5;
const KEY_NAMES = {
  Home: t("key|Home"),
  ArrowLeft: t("Left"),
  Space: t("Space"),
  ArrowRight: t("Right"),
  End: t("key|End"),
};

interface Props {
  playback: Playback;
  curves: readonly Curve[];
  /** False for moves that nobody timed, which are counted instead. */
  timed: boolean;
  marks?: ComponentChildren;
  /** A tile for each of the playback's runs. */
  children: ComponentChildren;
}

/** Boards, with the timeline and the controls that play them. */
export function Viewer({ children, ...props }: Props) {
  useControls(props.playback);
  useWakeLock();
  const boards = props.playback.runs.length;
  const rows = boards > MOST_IN_A_ROW ? 2 : 1;
  return (
    <section class="replay-theatre" aria-label={t("Replay")}>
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
function Transport({ playback, curves, timed, marks }: Omit<Props, "children">) {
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
      class={keys === "Space" ? "button gold" : "button quiet"}
      title={`${label} (${KEY_NAMES[keys]})`}
      aria-label={label}
      aria-keyshortcuts={keys}
      onClick={run}
    >
      <Glyph name={glyph} />
    </button>
  );
}
