import { t } from "../../i18n";
import { session } from "../../session";
import { ActionButton } from "../../ui/ActionButton";
import type { Question } from "../../ui/Confirm";
import { needName } from "../../ui/NamePrompt";
import { toast } from "../../ui/toasts";
import { enterRoom } from "../rooms/room/enter";
import { FEWEST } from "./Entrants";
import { entered } from "./entered";
import { fateOf, racerIn } from "./standing";
import { goToHeat } from "./useEscort";
import type { Tournament } from "./useTournament";

/** What the viewer can do just now. The first button is the one most likely meant. */
export function Actions({ bracket, news }: Tournament) {
  const asked = { tournament: bracket.id };
  const me = session.player.value?.id;
  const [fate, organises, stage] = [
    fateOf(bracket, me),
    bracket.organiser.player === me,
    bracket.stages.at(-1),
  ];
  const enter = async () => {
    if (!(await needName())) return;
    await session.request("enter_tournament", asked);
    entered.value = bracket.id;
    toast(t("You are in."));
  };
  const start = () => session.request("start_stage", asked);
  const raceAlong = () => session.request("race_along", asked).then(({ code }) => enterRoom({ code }));

  const actions: [label: string, run: () => Promise<unknown>, confirm?: Question][] = [];
  if (!stage) {
    if (bracket.entrants.length >= FEWEST && (organises || (news?.unattended && fate === "entered"))) {
      const label = organises ? t("Start the tournament") : t("Start without the organiser");
      const text = t("Entries close, and everyone is taken to their heat.");
      actions.push([label, start, { title: t("Start the tournament?"), text, action: t("Start") }]);
    }
    if (fate === "outside") actions.push([organises ? t("Play too") : t("Enter"), enter]);
  } else if (stage.ended === null) {
    if (fate === "drawn") actions.push([t("Go to your heat"), () => goToHeat(bracket.id)]);
    else if (!racerIn(stage, me) && (organises || fate === "out"))
      actions.push([t("Race this deal, unranked"), raceAlong]);
  } else if (organises && bracket.phase === "running") {
    actions.push(
      [t("Start now"), start],
      [t("Wait 5 minutes"), () => session.request("put_off_stage", asked)],
    );
  }
  if (!actions.length) return null;
  return (
    <div class="row">
      {actions.map(([label, run, confirm], index) => (
        <ActionButton key={label} class={index ? "" : "gold large"} run={run} confirm={confirm}>
          {label}
        </ActionButton>
      ))}
    </div>
  );
}
