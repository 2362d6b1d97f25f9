/** A room's settings, in a player's words. */

import { t } from "../../../i18n";
import type { Settings } from "../../../protocol";

export const WATCHING: Record<Settings["watching"], { label: string; effect: string }> = {
  live: {
    label: t("Live"),
    effect: t("Spectators see every board at once. A racer could peek by posing as one."),
  },
  delayed: { label: t("30 s behind"), effect: t("Spectators see the boards 30 seconds late.") },
  progress: { label: t("Progress only"), effect: t("Spectators see only the totals until the race ends.") },
};

export const pitchOf = (game: string): string =>
  game === "trigon"
    ? t("Build down in suit and turn up hidden cards. The quicker hand wins.")
    : t("Every tableau card lies face up. The better plan wins.");

export const duration = (seconds: number): string =>
  seconds >= 60 && seconds % 60 === 0
    ? t("{minutes} min", { minutes: seconds / 60 })
    : t("{seconds} s", { seconds });

export function termsOf({ seed, difficulty, undo, hints, time_limit, grace }: Settings): string[] {
  return [
    seed === null
      ? t("{difficulty, select, easy {Easy} medium {Medium} other {Hard}} sealed deal", { difficulty })
      : t("Chosen deal"),
    undo ? t("Undo on") : t("No undo"),
    ...(hints ? [t("Hints on, unranked")] : []),
    t("{duration} limit", { duration: duration(time_limit) }),
    ...(grace === null
      ? []
      : [
          grace
            ? t("{duration} after the first win", { duration: duration(grace) })
            : t("Ends at the first win"),
        ]),
  ];
}
