import "./race.css";
import "./tracks.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { RaceView } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { Dialog } from "../../../ui/Dialog";
import { Slot } from "../../../ui/feature";
import { Icon } from "../../../ui/Icon";
import { useTitle } from "../../../ui/Page";
import { useRootData } from "../../../ui/useRootData";
import { GAME_NAMES } from "../../../ui/words";
import { Chat, heardIn, keepFocus } from "../room/Chat";
import { Invite } from "../room/Invite";
import { JoinIn } from "../room/JoinIn";
import { Leave } from "../room/Leave";
import { Members } from "../room/Members";
import { isAttempt, onwardFrom, raceTitle } from "../room/occasions";
import { Clock } from "./Clock";
import { News } from "./News";
import { ACROSS, Tracks } from "./Tracks";

interface Props {
  subscription: Subscription;
  race: RaceView;
  children: ComponentChildren;
}

/** The rim of the table: a bar across an upright phone, and a rail down the side of anything wider. */
export function RaceFrame({ subscription, race, children }: Props) {
  const game = GAME_NAMES[race.settings.game];
  const company =
    subscription.chat.value.length > 0 ||
    !subscription.me.value ||
    race.racers.filter(({ kind }) => kind === "person").length > 1;
  useTitle(game);
  useRootData("screen", "race");
  return (
    <div class="race">
      <aside class="race-rail" aria-label={t("The race")}>
        <p class="race-name eyebrow truncate">
          {raceTitle(subscription.room.value, race)} · {game}
        </p>
        <Clock race={race} />
        <div class="race-tracks">
          <p class="live-label">{t("Live standings")}</p>
          <Tracks subscription={subscription} />
        </div>
        <Slot name="race" subscription={subscription} race={race} />
        <RoomButton subscription={subscription} />
        <News subscription={subscription} />
        {company && <Chat subscription={subscription} />}
      </aside>
      <main class="race-stage">
        <h1 class="visually-hidden">{game}</h1>
        {children}
      </main>
    </div>
  );
}

function RoomButton({ subscription }: { subscription: Subscription }) {
  const last = heardIn(subscription).findLast(({ reaction }) => !reaction)?.n;
  const [read, setRead] = useState(last);
  const [open, setOpen] = useState(false);
  const close = () => {
    setRead(last);
    setOpen(false);
  };
  const unread = last !== undefined && last !== read && !open;
  const room = subscription.room.value;
  const alone = room && isAttempt(room);
  return (
    <>
      <button
        type="button"
        class={`race-room button quiet${unread ? " unread" : ""}`}
        aria-label={alone ? t("The room") : t("Room and chat")}
        onMouseDown={keepFocus}
        onClick={() => setOpen(true)}
      >
        <Icon name={alone ? "more" : "chat"} />
      </button>
      {open && <RoomDialog subscription={subscription} onClose={close} />}
    </>
  );
}

function RoomDialog({ subscription, onClose }: { subscription: Subscription; onClose: () => void }) {
  const room = subscription.room.value;
  const onward = room && onwardFrom(room);
  return (
    <Dialog title={t("The room")} onClose={onClose}>
      {room && !isAttempt(room) && (
        <>
          <Chat subscription={subscription} onReact={onClose} />
          {subscription.racers.value.length > ACROSS && (
            <div class="race-field felt">
              <Tracks subscription={subscription} />
            </div>
          )}
          <Members subscription={subscription} room={room} />
          {!onward && <Invite subscription={subscription} />}
        </>
      )}
      <div class="row spread">
        {onward ? (
          <a class="button" href={onward.href}>
            {onward.label}
          </a>
        ) : (
          !subscription.me.value && <JoinIn subscription={subscription} />
        )}
        <Leave subscription={subscription} />
      </div>
    </Dialog>
  );
}
