import { useEffect } from "preact/hooks";
import { t } from "../../../i18n";
import type { RaceView } from "../../../protocol";
import { useClock } from "../../../session/hooks";
import { sounds } from "../../../table/sounds";
import { clockTime, GAME_NAMES } from "../../../ui/words";

const HURRY_MS = 60_000;

export function Clock({ race }: { race: RaceView }) {
  const elapsed = Math.min(Math.max(useClock(race.starts), 0), (race.ended ?? race.deadline) - race.starts);
  const left = race.deadline - race.starts - elapsed;
  const pressing =
    race.ended === null && (left <= HURRY_MS || race.racers.some(({ status }) => status === "won"));
  return (
    <p class="race-clock numeric">
      <span role="timer">{clockTime(elapsed)}</span>
      {race.ended === null && (
        <small class={pressing ? "race-left pressing" : "race-left"}>
          {t("{time} left", { time: clockTime(left + 999) })}
        </small>
      )}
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
      {race.commitment && (
        <p class="small">{t("Deal sealed as {seal}", { seal: race.commitment.slice(0, 8) })}</p>
      )}
    </div>
  );
}
