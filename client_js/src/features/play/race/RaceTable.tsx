import "./notices.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { Advice, RaceView, Standing } from "../../../protocol";
import { dealt, NOTHING_KNOWN } from "../../../rules";
import type { Subscription } from "../../../session/subscription";
import { Table } from "../../../table";
import { sounds } from "../../../table/sounds";
import { report } from "../../../ui/toasts";
import { cardsOfDeck, ordinal, raceTime } from "../../../ui/words";
import { Countdown } from "./Clock";
import { Stuck } from "./Stuck";

export function RaceTable({ subscription, race }: { subscription: Subscription; race: RaceView }) {
  const { ownGame } = subscription;
  const { game, undo, hints } = race.settings;
  const seat = ownGame.seat.value;
  const racer = race.racers[subscription.seat.value];
  const racing = racer?.status === "racing";
  const undealt = useMemo(() => dealt(game, NOTHING_KNOWN), [game]);
  const [hint, setHint] = useState<Advice>();
  useEffect(() => {
    if (seat?.board.moves === 0) sounds.go();
  }, [!seat]);

  const askForHint = async () => {
    const answer = await subscription.request("hint", { race: race.id });
    setHint(answer);
    if (answer.verdict === "winnable") return;
    const lost = undo
      ? t("This game can no longer be won. Undo or restart.")
      : t("This game can no longer be won.");
    ownGame.refusal.value = {
      text: answer.verdict === "unknown" ? t("The solver found no win from here in time.") : lost,
    };
  };
  const resign = () => void subscription.request("resign", { race: race.id }).catch(report);
  return (
    <Table
      board={seat?.board ?? undealt}
      onMove={(move) => ownGame.play(move)}
      onFinish={() => ownGame.finish()}
      undo={undo}
      locked={!seat || !racing || ownGame.finishing.value !== null}
      hint={hint && hint.moves === seat?.board.moves ? hint.move : null}
      onHint={hints ? () => void askForHint().catch(report) : undefined}
      onResign={resign}
      refusal={ownGame.refusal.value}
    >
      {!seat && racing && <Countdown race={race} />}
      {seat && racing && <Stuck subscription={subscription} seat={seat} onResign={resign} />}
      {racer && !racing && <Ending racer={racer} rivals={race.racers.length > 1} />}
    </Table>
  );
}

function Ending({ racer: { status, place, ms, best }, rivals }: { racer: Standing; rivals: boolean }) {
  const won = status === "won";
  const victory = rivals && place > 1 ? t("{place} place", { place: ordinal(place) }) : t("You win!");
  return (
    <div class={won ? "race-ending won" : "race-ending"} role="alert">
      <strong>{won ? victory : status === "lost" ? t("Out of moves") : t("Time’s up")}</strong>
      <p class="numeric">{won ? raceTime(ms) : cardsOfDeck(best)}</p>
    </div>
  );
}
