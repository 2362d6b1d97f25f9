import { t } from "../../../i18n";
import type { RaceView, RoomView, Standing } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { stored } from "../../../storage";
import { Solved } from "../../../table/Solved";
import { ordinal, raceTime } from "../../../ui/words";
import { hasLaterRivals } from "../room/words";

const KEPT = 10;

/** The races whose solved deal this browser has tapped away, so that a reload neither skips nor repeats one. */
const seen = stored<readonly string[]>("wins-seen", []);

/** Whether the player's solved deal is still on show. Getting ready on another device also ends it. */
export function isWinHeld({ room, seat, me }: Subscription): boolean {
  const race = room.value?.race;
  const hasMovedOn = room.value?.phase === "lobby" && me.value?.ready;
  return race?.racers[seat.value]?.status === "won" && !seen.value.includes(race.id) && !hasMovedOn;
}

/** Null where there is nobody to beat, or where others may play the deal later. */
export const placeOf = (room: RoomView, race: RaceView, racer: Standing): number | null =>
  race.racers.length > 1 && !hasLaterRivals(room) && !racer.void ? racer.place : null;

export const placeWords = (place: number | null): string =>
  place === null ? t("Solved!") : place === 1 ? t("You win!") : t("{place} place", { place: ordinal(place) });

export function Win({ room, race, racer }: { room: RoomView; race: RaceView; racer: Standing }) {
  const place = placeOf(room, race, racer);
  const moveOn = () => {
    seen.value = [...seen.peek().slice(1 - KEPT), race.id];
  };
  return (
    <Solved
      title={placeWords(place)}
      note={room.phase === "lobby" ? t("A rematch is open") : raceTime(racer.ms)}
      crowned={place === 1}
      onContinue={moveOn}
    />
  );
}
