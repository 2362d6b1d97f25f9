import "./room.css";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Failure } from "../../../protocol";
import { session } from "../../../session";
import type { Visit } from "../../../session/visit";
import { NameForm } from "../../../ui/NamePrompt";
import { DeadEnd, Loading, Page } from "../../../ui/Page";
import { here, match } from "../../../ui/router";
import { report } from "../../../ui/toasts";
import { GAME_NAMES } from "../../../ui/words";
import { CodeForm } from "./CodeForm";
import { Connection } from "./Connection";
import { type Entry, enterRoom, HIDDEN, streamerMode } from "./doors";
import { Scenes } from "./Scenes";
import { useVisit } from "./useVisit";
import { awaitedIn } from "./WayBack";

export const PlayPage = ({ code }: { code: string }) => <RoomPage shown={code} watch={false} />;
export const WatchPage = ({ code }: { code: string }) => <RoomPage shown={code} watch />;

function RoomPage({ shown, watch }: { shown: string; watch: boolean }) {
  const entry: Partial<Entry> = history.state ?? {};
  const code = (shown === HIDDEN ? (entry.code ?? shown) : shown).toUpperCase();
  const hide = streamerMode.value;
  useLayoutEffect(() => {
    if (hide !== (shown === HIDDEN)) enterRoom({ ...entry, code, watch }, true);
  }, [hide, shown]);
  if (watch || session.player.value)
    return <Inside key={code} code={code} watch={watch} ready={entry.ready} />;
  return <Doorstep key={code} code={code} />;
}

function Inside({ code, watch, ready }: Entry) {
  const [attempt, setAttempt] = useState(0);
  const visit = useVisit({ type: watch ? "watch" : "join", room: code }, attempt);
  const [room, ended] = [visit.room.value, visit.ended.value];
  const eager = ready && room?.race === null;
  useEffect(() => {
    if (!eager) return;
    visit.request("ready").catch((error) => {
      report(error);
      enterRoom({ code }, true);
    });
  }, [eager]);
  useLayoutEffect(() => {
    if (isAwaited(visit)) awaitedIn.value = { code, since: Date.now() };
    else if (!watch && awaitedIn.peek()?.code === code && ended?.code !== "replaced") awaitedIn.value = null;
  }, [room, ended]);
  if ((eager || (room?.daily && !room.race)) && !ended) return <Waiting visit={visit}>Shuffling…</Waiting>;
  if (ended?.code === "full" && !watch) {
    return <Shut ended={ended} action={{ label: "Watch", run: () => enterRoom({ code, watch: true }) }} />;
  }
  const label = ended?.code === "replaced" ? "Play here instead" : "Try again";
  return <Visiting key={attempt} visit={visit} retry={{ label, run: () => setAttempt(attempt + 1) }} />;
}

function isAwaited(visit: Visit): boolean {
  const room = visit.room.value;
  if (!room || !visit.me.value || visit.ended.value) return false;
  return room.race?.ended === null || room.members.filter(({ kind }) => kind === "person").length > 1;
}

interface Action {
  label: string;
  run: () => void;
}

export function Visiting({ visit, retry }: { visit: Visit; retry?: Action }) {
  const ended = visit.ended.value;
  if (ended) return <Shut ended={ended} action={FINAL.includes(ended.code) ? undefined : retry} />;
  if (!visit.invite.value) return <Waiting visit={visit}>Finding the room…</Waiting>;
  return (
    <>
      <Scenes visit={visit} />
      <Connection visit={visit} />
    </>
  );
}

function Waiting({ visit, children }: { visit: Visit; children: string }) {
  return (
    <Page>
      <Loading>{children}</Loading>
      <Connection visit={visit} />
    </Page>
  );
}

const FINAL = ["no_room", "gone", "kicked", "forbidden"];
const TITLES: Record<string, string> = {
  replaced: "Your seat has moved",
  no_room: "Room not found",
  gone: "This room has closed",
  full: "The room is full",
  kicked: "You were removed",
};

function Shut({ ended, action }: { ended: Failure; action?: Action }) {
  // A mistyped code is quicker to mend than to type again.
  const tried = streamerMode.value ? undefined : match("r/:code", here.value.path)?.code;
  const form = ended.code === "no_room" && <CodeForm initial={tried} />;
  return (
    <DeadEnd title={TITLES[ended.code] ?? "You cannot come in"} action={action} form={form}>
      {ended.text}
    </DeadEnd>
  );
}

/** Someone without a name sees whose invitation it is before giving one. */
function Doorstep({ code }: { code: string }) {
  const visit = useVisit({ type: "watch", room: code });
  const [room, ended] = [visit.room.value, visit.ended.value];
  if (ended?.code === "no_room") return <Shut ended={ended} />;
  const host = room?.members.find(({ id }) => id === room.host);
  return (
    <Page title="Join the race">
      <div class="panel stack narrow">
        <h1>Join the race</h1>
        <p class="room-invitation">
          {room && host && (
            <>
              <bdi>{host.name}</bdi> invites you to {GAME_NAMES[room.settings.game]}.{" "}
            </>
          )}
          Everyone gets the same cards, and the first to clear them wins.
        </p>
        <NameForm action="Join" />
        <button type="button" class="button" onClick={() => enterRoom({ code, watch: true })}>
          Just watch
        </button>
      </div>
      <Connection visit={visit} />
    </Page>
  );
}
