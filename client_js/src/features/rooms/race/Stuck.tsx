import { useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { Seat } from "../../../session/seat";
import type { Subscription } from "../../../session/subscription";

/** The way out for a racer whom the server has proved to be out of moves. */
export function Stuck({ subscription, seat }: { subscription: Subscription; seat: Seat }) {
  const [closed, setClosed] = useState<number>();
  const stuck = subscription.stuck.value;
  if (!stuck) return null;
  // The server speaks again after each pass, but it is one dead end until something other than a draw is played.
  const lastPlay = seat.played.findLastIndex(({ move }) => move !== "D");
  if (lastPlay >= stuck.moves || lastPlay === closed) return null;
  const undos = stuck.undos === null ? 0 : stuck.undos + seat.played.length - stuck.moves;
  const undo = () => {
    for (let done = 0; done < undos; done++) subscription.ownGame.play("U");
  };
  return (
    <div class="race-stuck table-banner">
      <p role="alert">
        <strong>{t("Out of moves.")}</strong>{" "}
        {stuck.undos === null && t("No play gets further on this deal.")}
      </p>
      {undos > 0 && (
        <button type="button" class="button primary" onClick={undo}>
          {t("Undo to a way on")}
        </button>
      )}
      <button type="button" class="button quiet" aria-label={t("Close")} onClick={() => setClosed(lastPlay)}>
        ✕
      </button>
    </div>
  );
}
