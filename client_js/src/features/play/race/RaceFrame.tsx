import "./race.css";
import "./tracks.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Race } from "../../../protocol";
import type { Visit } from "../../../session/visit";
import { Dialog } from "../../../ui/Dialog";
import { Icon } from "../../../ui/Icon";
import { useTitle } from "../../../ui/Page";
import { GAME_NAMES } from "../../../ui/words";
import { Chat, heardIn, keepFocus } from "../room/Chat";
import { Invite } from "../room/Invite";
import { JoinIn } from "../room/JoinIn";
import { Leave } from "../room/Leave";
import { Members } from "../room/Members";
import { Clock } from "./Clock";
import { News } from "./News";
import { ACROSS, Tracks } from "./Tracks";
import { useWakeLock } from "./useWakeLock";

interface Props {
  visit: Visit;
  race: Race;
  children: ComponentChildren;
}

/** The rim of the table: a bar across an upright phone, and a rail down the side of anything wider. */
export function RaceFrame({ visit, race, children }: Props) {
  const game = GAME_NAMES[race.settings.game];
  const daily = race.origin === "daily";
  const company =
    visit.chat.value.length > 0 ||
    !visit.me.value ||
    race.racers.filter(({ kind }) => kind === "person").length > 1;
  useTitle(game);
  useWakeLock();
  return (
    <div class="race">
      <aside class="race-rail" aria-label="The race">
        <p class="race-name eyebrow truncate">
          {daily ? "Daily deal" : `Race ${race.number}`} · {game}
        </p>
        <Clock race={race} />
        <div class="race-tracks">
          <Tracks visit={visit} />
        </div>
        <RoomButton visit={visit} />
        <News visit={visit} />
        {company && <Chat visit={visit} />}
      </aside>
      <main class="race-stage">
        <h1 class="visually-hidden">{game}</h1>
        {children}
      </main>
    </div>
  );
}

function RoomButton({ visit }: { visit: Visit }) {
  const last = heardIn(visit).findLast(({ reaction }) => !reaction)?.n;
  const [read, setRead] = useState(last);
  const [open, setOpen] = useState(false);
  const close = () => {
    setRead(last);
    setOpen(false);
  };
  const unread = last !== undefined && last !== read && !open;
  return (
    <>
      <button
        type="button"
        class={`race-room button quiet${unread ? " unread" : ""}`}
        aria-label="Room and chat"
        onMouseDown={keepFocus}
        onClick={() => setOpen(true)}
      >
        <Icon name="chat" />
      </button>
      {open && <RoomDialog visit={visit} onClose={close} />}
    </>
  );
}

function RoomDialog({ visit, onClose }: { visit: Visit; onClose: () => void }) {
  const room = visit.room.value;
  return (
    <Dialog title="The room" onClose={onClose}>
      {room && !room.daily && (
        <>
          <Chat visit={visit} onReact={onClose} />
          {visit.racers.value.length > ACROSS && (
            <div class="race-field felt">
              <Tracks visit={visit} />
            </div>
          )}
          <Members visit={visit} room={room} />
          <Invite visit={visit} />
        </>
      )}
      <div class="row spread">
        {!visit.me.value && <JoinIn visit={visit} />}
        <Leave visit={visit} />
      </div>
    </Dialog>
  );
}
