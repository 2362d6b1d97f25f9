import "./notices.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { Advice, RaceView, Standing } from "../../../protocol";
import { dealt, NOTHING_KNOWN } from "../../../rules";
import type { Seat } from "../../../session/seat";
import type { Subscription } from "../../../session/subscription";
import { DeadEnd, Table } from "../../../table";
import { sounds } from "../../../table/sounds";
import { showError } from "../../../ui/toasts";
import { reachWords } from "../../../ui/words";
import { Win } from "../results/Win";
import { hasOneTry } from "../room/words";
import { Countdown } from "./Clock";

interface RaceTableProps {
  subscription: Subscription;
  race: RaceView;
  /** Whether the deadline has passed, which the server may not have been able to say. */
  overdue: boolean;
}

export function RaceTable({ subscription, race, overdue }: RaceTableProps) {
  const { ownGame } = subscription;
  const { game, undo, hints } = race.settings;
  const seat = ownGame.seat.value;
  const racer = race.racers[subscription.seat.value];
  const room = subscription.room.value;
  const racing = racer?.status === "racing" && !overdue;
  const undealt = useMemo(() => dealt(game, NOTHING_KNOWN), [game]);
  const [hint, setHint] = useState<Advice>();
  useEffect(() => {
    if (seat?.board.moves === 0) sounds.go();
  }, [!seat]);

  const askForHint = () => void subscription.request("hint", { race: race.id }).then(setHint, showError);
  const resign = () => void subscription.request("resign", { race: race.id }).catch(showError);
  return (
    <Table
      board={seat?.board ?? undealt}
      onMoves={(moves) => {
        for (const move of moves) ownGame.play(move);
      }}
      onFinish={() => ownGame.finish()}
      undo={undo}
      locked={!seat || !racing || ownGame.finishing.value !== null}
      hint={hint && hint.moves === seat?.board.moves ? hint : null}
      onHint={hints ? askForHint : undefined}
      onResign={resign}
      onlyTry={!!room && hasOneTry(room)}
      refusal={ownGame.refusal.value}
      beaten={racer?.place !== 1}
      banner={seat && racing && <Stuck subscription={subscription} seat={seat} />}
    >
      {!seat && racing && <Countdown race={race} />}
      {room && racer?.status === "won" ? (
        <Win room={room} race={race} racer={racer} />
      ) : (
        racer && !racing && <Ending racer={racer} waiting={seat ? seat.played.length - seat.acked : 0} />
      )}
    </Table>
  );
}

interface EndingProps {
  racer: Standing;
  /** How many moves the server has not acked. */
  waiting: number;
}

function Ending({ racer, waiting }: EndingProps) {
  return (
    <div class="race-ending" role="alert">
      <strong>{racer.status === "lost" ? t("Out of moves") : t("Time’s up")}</strong>
      <p class="numeric">{reachWords(racer)}</p>
      {waiting > 0 && (
        <p class="small">
          {t(
            "{waiting, plural, one {# move has not reached the server. “Try again” keeps it.} other {# moves have not reached the server. “Try again” keeps them.}}",
            { waiting },
          )}
        </p>
      )}
    </div>
  );
}

function Stuck({ subscription, seat }: { subscription: Subscription; seat: Seat }) {
  const [closed, setClosed] = useState<number>();
  const stuck = subscription.stuck.value;
  if (!stuck) return null;
  // The server speaks again after each pass, but it is one dead end until something other than a draw is played.
  const lastPlay = seat.played.findLastIndex(({ move }) => move !== "D");
  if (lastPlay >= stuck.moves || lastPlay === closed) return null;
  return (
    <DeadEnd
      undos={stuck.undos === null ? null : stuck.undos + seat.played.length - stuck.moves}
      onMoves={(moves) => {
        for (const move of moves) subscription.ownGame.play(move);
      }}
      onClose={() => setClosed(lastPlay)}
    />
  );
}
