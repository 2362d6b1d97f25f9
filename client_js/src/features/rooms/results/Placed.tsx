import "./results.css";
import { t } from "../../../i18n";
import type { RaceView, RoomView, Standing } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { Avatar } from "../../../ui/Avatar";
import { resultOf } from "../../../ui/words";
import { outcomeOf } from "../race/Tracks";
import { Leave } from "../room/Members";
import { Best } from "./Best";
import { ShareRace } from "./ShareRace";
import { placeWords } from "./Win";

interface Props {
  subscription: Subscription;
  room: RoomView;
  race: RaceView;
  racer: Standing;
}

/** How a racer's game ended, above the boards of those who are still playing. */
export function Placed({ subscription, room, race, racer }: Props) {
  const solved = racer.status === "won";
  return (
    <section class="results-placed panel felt">
      <Avatar player={racer} />
      <div>
        <h2>
          {solved ? placeWords(room, race, racer) : outcomeOf(racer)}{" "}
          <span class="numeric">{resultOf(racer)}</span>
        </h2>
        {solved ? (
          <Best room={room} race={race} racer={racer} />
        ) : (
          <p class="small">{t("The results come when the others finish.")}</p>
        )}
      </div>
      {solved ? <ShareRace race={race} class="button gold" /> : <Leave subscription={subscription} />}
    </section>
  );
}
