import { t } from "../../../i18n";
import { session } from "../../../session";
import type { Subscription } from "../../../session/subscription";
import type { Coverage } from "./useCoverage";

/** The server shows no board to anyone who is still racing, whichever way they came in. */
export const isSeated = ({ racers }: Subscription): boolean =>
  racers.value.some(({ id, status }) => id === session.player.value?.id && status === "racing");

/** How near to the race a spectator is. */
export function viewOf({ race, behind, lag }: Coverage): string {
  if (race.settings.watching === "progress") return t("progress only");
  if (!behind) return lag ? t("live, with verdicts 30 s late") : t("live");
  return race.delay
    ? t("{seconds} s behind", { seconds: Math.round(behind / 1000) })
    : t("replaying the finish");
}

/** Whether the race has begun, and its delayed boards have not. */
export const awaitsBoards = ({ behind, clock }: Coverage): boolean => behind > 0 && clock < 0;

/** The race clock as of the boards, stopped at the end. */
export const shownTime = ({ race, clock }: Coverage): number =>
  Math.min(Math.max(clock, 0), (race.ended ?? race.deadline) - race.starts);
