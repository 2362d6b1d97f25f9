import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../../i18n";
import { textOf } from "../../../session/seat";
import type { Subscription } from "../../../session/subscription";
import { report } from "../../../ui/toasts";
import { Lobby } from "../lobby/Lobby";
import { PracticeScreen } from "../race/PracticeScreen";
import { RaceFrame } from "../race/RaceFrame";
import { RaceTable } from "../race/RaceTable";
import { Results } from "../results/Results";
import { Boards } from "../watch/Boards";

/** Long enough to enjoy a win, and for a hurried tap to miss whatever comes next. */
const LINGER_MS = 4000;

/** True while `active`, and for `ms` more. */
function useLinger(active: boolean, ms: number): boolean {
  const [lingering, setLingering] = useState(active);
  useEffect(() => {
    if (active) return setLingering(true);
    const timer = setTimeout(() => setLingering(false), ms);
    return () => clearTimeout(timer);
  }, [active]);
  return active || (lingering && ms > 0);
}

/** Picks what to show of the room: its lobby, the table, the rivals' boards or the results. */
export function RoomScreen({ subscription }: { subscription: Subscription }) {
  const room = subscription.room.value;
  const race = room?.race;
  const status = race?.racers[subscription.seat.value]?.status;
  const atTable = useLinger(status === "racing", status === "resigned" ? 0 : LINGER_MS);
  const [playingOn, setPlayingOn] = useState<{ race: string; moves: string[] } | null>(null);
  // Somebody else's rematch must not snatch the results from under a reader.
  const reading = useRef<string | null>(null);
  const [read, setRead] = useState<string | null>(null);
  if (!room) return null;
  if (!race) return <Lobby subscription={subscription} room={room} />;
  if (room.phase !== "lobby") reading.current = race.id;
  if (room.phase === "lobby" && (reading.current !== race.id || read === race.id)) {
    return <Lobby subscription={subscription} room={room} />;
  }
  if (race.ended === null || (atTable && status)) {
    return (
      <RaceFrame key={race.id} subscription={subscription} race={race}>
        {atTable && status ? (
          <RaceTable subscription={subscription} race={race} />
        ) : (
          <Boards subscription={subscription} race={race} />
        )}
      </RaceFrame>
    );
  }
  if (playingOn?.race === race.id && race.cards) {
    return (
      <PracticeScreen
        game={race.settings.game}
        cards={race.cards}
        moves={playingOn.moves}
        back={t("Results")}
        note={room.phase === "lobby" ? t("A rematch is open") : t("Playing on, unranked")}
        onBack={() => setPlayingOn(null)}
      />
    );
  }
  const rematch = (ready: boolean) => {
    // The last to be ready goes straight from here to the countdown.
    const last = room.members.every(
      ({ id, kind, ready }) =>
        id === subscription.me.peek()?.id || kind !== "person" || (ready && room.phase === "lobby"),
    );
    subscription
      .request("rematch", { race: race.id, ready })
      .then(() => (ready && last) || setRead(race.id), report);
  };
  return (
    <Results
      subscription={subscription}
      room={room}
      race={race}
      onRematch={rematch}
      onPlayOn={() =>
        setPlayingOn({ race: race.id, moves: textOf(subscription.ownGame.seat.peek()?.played ?? []) })
      }
    />
  );
}
