import { useEffect, useRef, useState } from "preact/hooks";
import { report } from "../app/toasts";
import { Lobby } from "../lobby/Lobby";
import { PlayOn } from "../race/PlayOn";
import { RaceFrame } from "../race/RaceFrame";
import { RaceTable } from "../race/RaceTable";
import { Results } from "../results/Results";
import type { Visit } from "../session/visit";
import { Boards } from "../watch/Boards";

/** Long enough to enjoy a win, and for a hurried tap to miss whatever comes next. */
const LINGER_MS = 3500;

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
export function Scenes({ visit }: { visit: Visit }) {
  const room = visit.room.value;
  const race = room?.race;
  const status = race?.racers[visit.seat.value]?.status;
  const atTable = useLinger(status === "racing", status === "resigned" ? 0 : LINGER_MS);
  const [playingOn, setPlayingOn] = useState<string | null>(null);
  // Somebody else's rematch must not snatch the results from under a reader.
  const reading = useRef<string | null>(null);
  const [read, setRead] = useState<string | null>(null);
  if (!room) return null;
  if (!race) return <Lobby visit={visit} room={room} />;
  if (room.phase !== "lobby") reading.current = race.id;
  if (room.phase === "lobby" && (!visit.me.value || reading.current !== race.id || read === race.id)) {
    return <Lobby visit={visit} room={room} />;
  }
  if (race.ended === null || (atTable && status)) {
    return (
      <RaceFrame key={race.id} visit={visit} race={race}>
        {atTable && status ? <RaceTable visit={visit} race={race} /> : <Boards visit={visit} race={race} />}
      </RaceFrame>
    );
  }
  if (playingOn === race.id) return <PlayOn visit={visit} race={race} onBack={() => setPlayingOn(null)} />;
  const rematch = (ready: boolean) => {
    visit.request("rematch", { race: race.id, ready }).then(() => setRead(race.id), report);
  };
  return (
    <Results
      visit={visit}
      room={room}
      race={race}
      onRematch={rematch}
      onPlayOn={() => setPlayingOn(race.id)}
    />
  );
}
