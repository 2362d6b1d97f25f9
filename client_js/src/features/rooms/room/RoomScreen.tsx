import { effect } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import type { RaceView } from "../../../protocol";
import { session } from "../../../session";
import { textOf } from "../../../session/seat";
import type { Subscription } from "../../../session/subscription";
import { stored } from "../../../storage";
import { LazyPart, loadPart, useLoaded } from "../../../ui/feature";
import { LoadingPage, NotLoaded, useWakeLock } from "../../../ui/Page";
import { currentUrl, navigate, withParams } from "../../../ui/router";
import { showError } from "../../../ui/toasts";
import { lateGame } from "../../games/saved";
import { Lobby } from "../lobby/Lobby";
import { RaceFrame } from "../race/RaceFrame";
import { RaceTable } from "../race/RaceTable";
import { Tracks } from "../race/Tracks";
import type { ResultsProps } from "../results/Results";
import { isWinHeld } from "../results/Win";
import { useVisit } from "./visits";

/** Long enough to read why a game has ended, and for a hurried tap to miss whatever comes next. */
const LINGER_MS = 4000;

/** The race whose results this browser has left for the lobby. */
const read = stored<string | null>("results-read", null);

const loadBoards = () => import("../watch/Boards").then((m) => m.Boards);
const loadResults = () => import("../results/Results").then((m) => m.Results);
const loadPlaced = () => import("../results/Placed").then((m) => m.Placed);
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
  const isCutShort = status === "lost" || status === "unfinished";
  const winHeld = isWinHeld(subscription);
  const atTable = useLinger(status === "racing", isCutShort ? LINGER_MS : 0) || winHeld;
  const overdue = useOverdue(race?.deadline ?? Infinity);
  useLateMoves(subscription, overdue);
  useVisit(subscription);
  useWakeLock();
  // Fetched while a win is being enjoyed.
  useEffect(() => void (race?.ended && loadPart(loadResults).catch(() => {})), [race?.ended]);
  // Somebody else's rematch must not snatch the results from under a reader.
  const reading = useRef<string | null>(null);
  // A race that is watched late stays on until its finish has been seen.
  const [pinnedRace, pinRace] = useState<RaceView | null>(null);
  if (!room) return null;
  if (!race) return <Lobby subscription={subscription} room={room} />;
  if (room.phase !== "lobby" || (status && !subscription.me.value?.ready)) reading.current = race.id;
  const isRead = reading.current !== race.id || read.value === race.id;
  if (!pinnedRace && !winHeld && room.phase === "lobby" && isRead) {
    return <Lobby subscription={subscription} room={room} />;
  }
  if (pinnedRace || race.ended === null || (atTable && status)) {
    const shown = pinnedRace && status !== "racing" ? pinnedRace : race;
    return (
      <RaceFrame key={shown.id} subscription={subscription} race={shown}>
        {atTable && status ? (
          <RaceTable subscription={subscription} race={race} overdue={overdue} />
        ) : (
          <Watching subscription={subscription} pinRace={pinRace} />
        )}
      </RaceFrame>
    );
  }
  if (currentUrl.value.query.get("on") === race.id && status && race.cards) {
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
    }, showError);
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

function Watching(props: { subscription: Subscription; pinRace: (race: RaceView | null) => void }) {
  const Boards = useLoaded(loadBoards);
  const room = props.subscription.room.value;
  const racer = room?.race?.racers[props.subscription.seat.value];
  return (
    <div class="room-watching">
      {room?.race && racer && racer.status !== "racing" && (
        <LazyPart
          load={loadPlaced}
          props={{ subscription: props.subscription, room, race: room.race, racer }}
        />
      )}
      {Boards === "failed" ? <Tracks subscription={props.subscription} /> : Boards && <Boards {...props} />}
    </div>
  );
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

/** Whether the server's clock has reached `deadline`. It needs no word from the server. */
function useOverdue(deadline: number): boolean {
  const [passed, setPassed] = useState<number>();
  useEffect(() => {
    // A sleeping phone stops its timers, so one long timer would come late.
    const timer = setInterval(() => session.clock.now() >= deadline && setPassed(deadline), 250);
    return () => clearInterval(timer);
  }, [deadline]);
  return passed === deadline;
}

/** Keeps moves that are still waiting at the end, which the server will refuse, for Try again. */
function useLateMoves(subscription: Subscription, overdue: boolean): void {
  useEffect(
    () =>
      effect(() => {
        if (!overdue && !subscription.room.value?.race?.ended) return;
        const seat = subscription.ownGame.seat.value;
        if (!seat || seat.acked === seat.played.length) return;
        lateGame.value = { race: seat.race, seat: seat.index, moves: textOf(seat.played) };
      }),
    [subscription, overdue],
  );
}
