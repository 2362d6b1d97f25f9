import { useState } from "preact/hooks";
import { rich, t } from "../../../i18n";
import type { Seat } from "../../../session/seat";
import type { Subscription } from "../../../session/subscription";
import { Confirm } from "../../../ui/Confirm";

/** The way out for a racer whom the server has proved to be out of moves. */
export function Stuck({
  subscription,
  seat,
  onResign,
}: {
  subscription: Subscription;
  seat: Seat;
  onResign: () => void;
}) {
  const [asking, setAsking] = useState<"restart" | "resign" | null>(null);
  const stuck = subscription.stuck.value;
  const since = seat.played.slice(stuck?.moves);
  if (!stuck || since.some(({ move }) => move !== "D")) return null;
  const undos = stuck.undos === null ? 0 : stuck.undos + since.length;
  const undo = () => {
    for (let done = 0; done < undos; done++) subscription.ownGame.play("U");
  };
  const close = () => setAsking(null);
  return (
    <div class="race-stuck panel stack">
      <p role="alert">
        {rich(
          "<strong>Out of moves.</strong> Nothing from here turns up a card or gains on the foundations.",
        )}{" "}
        {stuck.undos === null && t("No play gets further on this deal.")}
      </p>
      <div class="row">
        {undos > 0 && (
          <button type="button" class="button primary small" onClick={undo}>
            {t("Undo to a way on")}
          </button>
        )}
        <button type="button" class="button small" onClick={() => setAsking("restart")}>
          {t("Start over")}
        </button>
        <button type="button" class="button small" onClick={() => setAsking("resign")}>
          {t("Give up")}
        </button>
      </div>
      {asking === "restart" && (
        <Confirm
          title={t("Restart the deal?")}
          action={t("Restart")}
          onConfirm={() => subscription.ownGame.play("R")}
          onClose={close}
        >
          {t("The cards go back as they were dealt. The clock keeps running.")}
        </Confirm>
      )}
      {asking === "resign" && (
        <Confirm title={t("Resign?")} action={t("Resign")} onConfirm={onResign} onClose={close}>
          {t("You keep the place that your cards have earned so far.")}
        </Confirm>
      )}
    </div>
  );
}
