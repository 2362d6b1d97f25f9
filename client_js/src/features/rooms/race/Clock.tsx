import { useEffect } from "preact/hooks";
import { t } from "../../../i18n";
import type { RaceView } from "../../../protocol";
import { useClock } from "../../../session/hooks";
import { sounds } from "../../../table/sounds";
import { clockTime, GAME_NAMES } from "../../../ui/words";

const HURRY_MS = 60_000;

/** It counts up. In the last minute, or once a finish has cut the race short, it counts down instead. */
export function Clock({ race }: { race: RaceView }) {
  const length = race.deadline - race.starts;
  const elapsed = Math.min(Math.max(useClock(race.starts), 0), (race.ended ?? race.deadline) - race.starts);
  const left = length - elapsed;
  const pressing = race.ended === null && (left <= HURRY_MS || length < race.settings.time_limit * 1000);
  return (
    <p class={pressing ? "race-clock numeric pressing" : "race-clock numeric"} role="timer">
      {pressing ? t("{time} left", { time: clockTime(left + 999) }) : clockTime(elapsed)}
    </p>
  );
}

/** Covers the felt until the start. */
export function Countdown({ race }: { race: RaceView }) {
  const seconds = Math.max(Math.ceil(-useClock(race.starts) / 1000), 0);
  useEffect(() => {
    if (seconds) sounds.tick();
  }, [seconds]);
  return (
    <div class="race-countdown">
      <p class="eyebrow">{GAME_NAMES[race.settings.game]}</p>
      <p role="alert">
        <strong key={seconds}>{seconds || t("Go")}</strong>
      </p>
    </div>
  );
}
