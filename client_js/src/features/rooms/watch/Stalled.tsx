import { useMemo } from "preact/hooks";
import { t } from "../../../i18n";
import type { RaceView } from "../../../protocol";
import { session } from "../../../session";
import { useClock } from "../../../session/hooks";
import type { Subscription } from "../../../session/subscription";
import { useTournament } from "../../../session/tournament";
import { ActionButton } from "../../../ui/ActionButton";
import type { Question } from "../../../ui/Dialog";

export const stallQuestion = (title: string): Question => ({
  title,
  text: t("Nobody has moved for a while. Those still playing are placed by how far they got."),
});

/** Offers the host, or a heat's organiser, a way on when nobody who is still playing moves. */
export function Stalled({ subscription, race }: { subscription: Subscription; race: RaceView }) {
  const occasion = subscription.room.value?.occasion;
  const playing = subscription.racers.value.filter(
    ({ status, kind, id }) => status === "racing" && kind !== "ghost" && !id.startsWith("bot:"),
  );
  const moved = playing.some(({ id, moves }) => moves !== race.racers.find((each) => each.id === id)?.moves);
  // The room's message is not sent again for each move, so later moves are timed as they arrive.
  const lastMove = useMemo(
    () => (moved ? session.clock.now() : race.last_move),
    [race, playing.map(({ moves }) => moves).join()],
  );
  const stalled = useClock(lastMove) >= race.stalls_after;
  const bracket = useTournament(stalled && occasion?.kind === "heat" ? occasion.tournament : null).tournament
    ?.bracket;
  const mayStop = bracket
    ? bracket.organiser.player === session.player.value?.id
    : subscription.hosting.value;
  if (!stalled || !mayStop) return null;
  const stop = () =>
    bracket ? session.request("stop_heats", { tournament: bracket.id }) : subscription.request("stop_race");
  return (
    <ActionButton
      class="gold small"
      run={stop}
      confirm={stallQuestion(bracket ? t("End the stalled heats?") : t("End the race?"))}
    >
      {bracket ? t("End stalled heats") : t("End the race")}
    </ActionButton>
  );
}
