import { t } from "../../i18n";
import { localTime, shortDate } from "../../i18n/dates";
import type { Bracket } from "../../protocol";
import { useClock } from "../../session/useClock";
import { clockTime } from "../../ui/words";

const HOUR_MS = 3_600_000;

/** When the next stage starts by itself, if it will. */
export function NextStage({ bracket: { starts, plan, stages } }: { bracket: Bracket }) {
  const left = -useClock(starts ?? 0);
  if (starts === null) return null;
  const time = clockTime(left + 999);
  const soon = !stages.length
    ? t("It starts in {time}.", { time })
    : plan.length === 1
      ? t("The final starts in {time}.", { time })
      : t("Stage {number} starts in {time}.", { number: stages.length + 1, time });
  return (
    <span role="timer">
      {left < HOUR_MS
        ? soon
        : t("It starts on {when} ({date}).", { when: localTime(starts), date: shortDate(starts) })}
    </span>
  );
}
