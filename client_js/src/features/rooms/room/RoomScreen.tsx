import { useEffect, useRef, useState } from "preact/hooks";
import type { RaceView } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { stored } from "../../../storage";
import { withParams } from "../../../ui/address";
import { useLoaded } from "../../../ui/feature";
import { LoadingPage, NotLoaded } from "../../../ui/Page";
import { here, navigate } from "../../../ui/router";
import { report } from "../../../ui/toasts";
import { Lobby } from "../lobby/Lobby";
import { useLateMoves, useOverdue } from "../race/late";
import { RaceFrame } from "../race/RaceFrame";
import { RaceTable } from "../race/RaceTable";
import { Tracks } from "../race/Tracks";
import { useWakeLock } from "../race/useWakeLock";
import type { ResultsProps } from "../results/Results";
import { useVisit } from "./visits";

/** Long enough to enjoy a win, and for a hurried tap to miss whatever comes next. */
const LINGER_MS = 4000;

/** The race whose results this browser has left for the lobby. */
const read = stored<string | null>("results-read", null);

const loadBoards = () => import("../watch/Boards").then((m) => m.Boards);
const loadResults = () => import("../results/Results").then((m) => m.Results);
const loadPlayOn = () => import("../results/PlayOn").then((m) => m.PlayOn);

/** The choice is in the address, so that it outlasts a reload. The entry's state may hold the room's code. */
const playOn = (race: string | null) => navigate(withParams({ on: race }), { state: history.state });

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
  const overdue = useOverdue(race?.deadline ?? Infinity);
  useLateMoves(subscription, overdue);
  useVisit(subscription);
  useWakeLock();
  // Fetched while a win is being enjoyed.
  useEffect(() => void (race?.ended && loadResults().catch(() => {})), [race?.ended]);
  // Somebody else's rematch must not snatch the results from under a reader.
  const reading = useRef<string | null>(null);
  // A race that is watched late stays on until its finish has been seen.
  const [held, hold] = useState<RaceView | null>(null);
  if (!room) return null;
  if (!race) return <Lobby subscription={subscription} room={room} />;
  if (room.phase !== "lobby" || (status && !subscription.me.value?.ready)) reading.current = race.id;
  if (!held && room.phase === "lobby" && (reading.current !== race.id || read.value === race.id)) {
    return <Lobby subscription={subscription} room={room} />;
  }
  if (held || race.ended === null || (atTable && status)) {
    const shown = held && status !== "racing" ? held : race;
    return (
      <RaceFrame key={shown.id} subscription={subscription} race={shown}>
        {atTable && status ? (
          <RaceTable subscription={subscription} race={race} overdue={overdue} />
        ) : (
          <Watching subscription={subscription} hold={hold} />
        )}
      </RaceFrame>
    );
  }
  if (here.value.query.get("on") === race.id && status && race.cards) {
    return <PlayingOn subscription={subscription} race={race} />;
  }
  const rematch = (ready: boolean) => {
    // The last to be ready goes straight from here to the countdown.
    const last = room.members.every(
      ({ id, kind, ready }) =>
        id === subscription.me.peek()?.id || kind !== "person" || (ready && room.phase === "lobby"),
    );
    subscription.request("rematch", { race: race.id, ready }).then(() => {
      if (!ready || !last) read.value = race.id;
    }, report);
  };
  return (
    <LoadedResults
      subscription={subscription}
      room={room}
      race={race}
      onRematch={rematch}
      onPlayOn={() => playOn(race.id)}
    />
  );
}

function Watching(props: { subscription: Subscription; hold: (race: RaceView | null) => void }) {
  const Boards = useLoaded(loadBoards);
  if (Boards === "failed") return <Tracks subscription={props.subscription} />;
  return Boards ? <Boards {...props} /> : null;
}

function LoadedResults(props: ResultsProps) {
  const Results = useLoaded(loadResults);
  return Results === "failed" ? <NotLoaded /> : Results ? <Results {...props} /> : <LoadingPage />;
}

function PlayingOn({ subscription, race }: { subscription: Subscription; race: RaceView }) {
  const PlayOn = useLoaded(loadPlayOn);
  if (PlayOn === "failed") return <NotLoaded />;
  if (!PlayOn) return <LoadingPage />;
  return <PlayOn subscription={subscription} race={race} onBack={() => playOn(null)} />;
}
