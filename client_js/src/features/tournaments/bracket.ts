/** Where a tournament stands, for one viewer and in words. */

import { t } from "../../i18n";
import type { Bracket, HeatRacer, StageView } from "../../protocol";
import { resultOf } from "../../ui/words";

export type EntrantStatus = "outside" | "entered" | "drawn" | "through" | "out";

export function entrantStatus({ entrants, stages }: Bracket, me: string | undefined): EntrantStatus {
  if (!entrants.some(({ player }) => player === me)) return "outside";
  const stage = stages.at(-1);
  if (!stage) return "entered";
  const racer = racerIn(stage, me);
  if (racer?.place === null) return "drawn";
  return racer?.through ? "through" : "out";
}

export const racerIn = (stage: StageView, me: string | undefined): HeatRacer | undefined =>
  stage.heats.flatMap(({ racers }) => racers).find(({ player }) => player === me);

export const entrantStatusWords = (status: EntrantStatus): string =>
  ({
    outside: "",
    entered: t("You are in, and will be taken to your heat."),
    drawn: t("Your heat is under way."),
    through: t("You are through!"),
    out: t("You are out."),
  })[status];

export const stageName = ({ heats }: StageView, index: number): string =>
  heats.length === 1 ? t("Final") : t("Stage {number}", { number: index + 1 });

export const advanceWords = ({ advance }: { advance: number }): string =>
  t("{advance, plural, one {The winner of each heat goes} other {The top # of each heat go}} through.", {
    advance,
  });

export const entrantCount = (count: number): string =>
  t("{count, plural, one {# entrant} other {# entrants}}", { count });

/** `3 heats → Final`. */
export const planWords = (plan: readonly number[]): string =>
  plan.map((count) => t("{count, plural, =1 {Final} other {# heats}}", { count })).join(" → ");

export function resultWords(racer: HeatRacer): string {
  const { struck, status } = racer;
  if (struck) return { void: t("Not counted"), banned: t("Banned"), deleted: t("Gone") }[struck];
  if (status === "absent") return t("No-show");
  return resultOf(racer);
}
