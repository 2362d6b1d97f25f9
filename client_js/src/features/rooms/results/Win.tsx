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

const isCrowned = (race: RaceView, racer: Standing): boolean =>
  race.racers.length > 1 && racer.place === 1 && !racer.void;

/** The headline for a racer who has solved the deal. */
export function placeWords(room: RoomView, race: RaceView, racer: Standing): string {
  if (isCrowned(race, racer)) {
    if (race.racers.filter((each) => isCrowned(race, each)).length > 1) return t("A tie");
    return hasLaterRivals(room) ? t("Fastest so far!") : t("You win!");
  }
  if (racer.place === 1 || hasLaterRivals(room)) return t("Solved!");
  return t("{place} place", { place: ordinal(racer.place) });
}

export function Win({ room, race, racer }: { room: RoomView; race: RaceView; racer: Standing }) {
  const moveOn = () => {
    seen.value = [...seen.peek().slice(1 - KEPT), race.id];
  };
  return (
    <Solved
      title={placeWords(room, race, racer)}
      note={room.phase === "lobby" ? t("A rematch is open") : raceTime(racer.ms)}
      crowned={isCrowned(race, racer)}
      onContinue={moveOn}
    />
  );
}
