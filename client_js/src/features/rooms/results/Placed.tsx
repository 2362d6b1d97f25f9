import "./results.css";
import type { RaceView, RoomView, Standing } from "../../../protocol";
import { Avatar } from "../../../ui/Avatar";
import { raceTime } from "../../../ui/words";
import { Best } from "./Best";
import { ShareRace } from "./ShareRace";
import { placeWords } from "./Win";

/** The result of someone who has solved the deal, above the boards of those who are still playing. */
export function Placed({ room, race, racer }: { room: RoomView; race: RaceView; racer: Standing }) {
  return (
    <section class="results-placed panel felt">
      <Avatar player={racer} />
      <div>
        <h2>
          {placeWords(room, race, racer)} <span class="numeric">{raceTime(racer.ms)}</span>
        </h2>
        <Best room={room} race={race} racer={racer} />
      </div>
      <ShareRace race={race} class="button gold" />
    </section>
  );
}
