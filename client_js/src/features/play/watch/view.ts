import { t } from "../../../i18n";
import { session } from "../../../session";
import type { Subscription } from "../../../session/subscription";
import type { Coverage } from "./useCoverage";

/** The server shows no board to anyone who is still racing, whichever way they came in. */
export const isSeated = ({ racers }: Subscription): boolean =>
  racers.value.some(({ id, status }) => id === session.player.value?.id && status === "racing");

/** How near to the race a spectator is. */
export function viewOf({ race, lag }: Coverage): string {
  const live = lag ? t("live, with verdicts 30 s late") : t("live");
  return { live, delayed: t("30 s behind"), progress: t("progress only") }[race.settings.watching];
}
