import "./me.css";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../i18n";
import type { RaceView } from "../../protocol";
import { session } from "../../session";
import type { Subscription } from "../../session/subscription";
import { noteToldOfCode, toldOfCode } from "./restore";

/** Offers the recovery code once, when there is first something to lose. */
export function FirstWin({ subscription, race }: { subscription: Subscription; race: RaceView }) {
  const won = race.racers[subscription.seat.value]?.status === "won";
  const [offering] = useState(won && toldOfCode.peek() !== session.player.peek()?.id);
  useEffect(() => void (offering && noteToldOfCode()), []);
  if (!offering) return null;
  return (
    <div class="me-notice notice">
      <p>{t("Only this browser knows that you are you. A recovery code keeps your wins safe.")}</p>
      <a class="button small" href="me" target="_blank" rel="noopener">
        {t("Save my code")}
      </a>
    </div>
  );
}
