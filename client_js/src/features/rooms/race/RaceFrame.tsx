import "./race.css";
import "./tracks.css";
import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { RaceView, Standing } from "../../../protocol";
import { leaderOf } from "../../../session/standings";
import type { Subscription } from "../../../session/subscription";
import { sounds } from "../../../table/sounds";
import { Details } from "../../../ui/controls";
import { Dialog } from "../../../ui/Dialog";
import { Slot } from "../../../ui/feature";
import { Icon } from "../../../ui/Icon";
import { useTitle } from "../../../ui/Page";
import { useRootData } from "../../../ui/useRootData";
import { GAME_NAMES, isLevel, raceTime, rankAmong, titleOf } from "../../../ui/words";
import { Chat, keepFocus, unmutedChat } from "../room/Chat";
import { Invite } from "../room/Invite";
import { JoinIn, Leave, Members } from "../room/Members";
import { isAttempt, nextPageOf, raceTitle } from "../room/words";
import { Clock } from "./Clock";
import { RaceTrack } from "./RaceTrack";
import { Tracks } from "./Tracks";

interface RaceFrameProps {
  subscription: Subscription;
  race: RaceView;
  children: ComponentChildren;
}

/** The rim of the table: a bar across an upright phone, and a rail down the side of anything wider. */
export function RaceFrame({ subscription, race, children }: RaceFrameProps) {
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
        <div class="race-now">
          <Clock race={race} />
          <OwnPlace subscription={subscription} />
        </div>
        <Standings subscription={subscription} />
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

function OwnPlace({ subscription }: { subscription: Subscription }) {
  const racers = subscription.racers.value;
  const own = racers[subscription.seat.value];
  if (!own || racers.length < 2) return null;
  return (
    <p class="race-place numeric">{isLevel(racers) ? t("All level") : rankAmong(own.place, racers.length)}</p>
  );
}

function Standings({ subscription }: { subscription: Subscription }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <div class="race-tracks">
        <p class="live-label">{t("Live standings")}</p>
        <RaceTrack subscription={subscription} onPress={() => setOpen(true)} />
        <div class="race-list">
          <Tracks subscription={subscription} />
        </div>
      </div>
      {open && (
        <Dialog title={t("Standings")} onClose={() => setOpen(false)}>
          <div class="race-field felt">
            <Tracks subscription={subscription} />
          </div>
        </Dialog>
      )}
    </>
  );
}

function RoomButton({ subscription }: { subscription: Subscription }) {
  const last = unmutedChat(subscription).findLast(({ reaction }) => !reaction)?.n;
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
        aria-label={alone ? t("Leave") : t("Room and chat")}
        onMouseDown={keepFocus}
        onClick={() => setOpen(true)}
      >
        <Icon name={alone ? "leave" : "chat"} />
      </button>
      {open && <RoomDialog subscription={subscription} onClose={close} />}
    </>
  );
}

function RoomDialog({ subscription, onClose }: { subscription: Subscription; onClose: () => void }) {
  const room = subscription.room.value;
  const onward = room && nextPageOf(room);
  const seal = room?.race?.commitment;
  return (
    <Dialog title={room && isAttempt(room) ? t("Leave") : t("The room")} onClose={onClose}>
      {room && !isAttempt(room) && (
        <>
          <Chat subscription={subscription} onReact={onClose} />
          <Members subscription={subscription} room={room} />
          {!onward && <Invite subscription={subscription} />}
        </>
      )}
      {seal && (
        <Details>
          <p class="small">{t("Deal sealed as {seal}", { seal: seal.slice(0, 8) })}</p>
        </Details>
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

/** What changed between two looks at the standings that is worth a racer's glance. */
function newsOf(before: readonly Standing[], now: readonly Standing[], mine: number): string | null {
  const done = now.find(
    (racer, seat) => seat !== mine && before[seat]?.status === "racing" && racer.status !== "racing",
  );
  if (done?.status === "won")
    return t("{name} solved it in {time}", { name: titleOf(done), time: raceTime(done.ms) });
  if (done?.removed) return t("{name} was removed", { name: titleOf(done) });
  if (done?.status === "resigned") return t("{name} resigned", { name: done.name });
  const leader = leaderOf(now);
  if (leader === null || leader === leaderOf(before)) return null;
  return leader === mine
    ? t("You take the lead")
    : t("{name} takes the lead", { name: titleOf(now[leader] as Standing) });
}

/** Calls out lead changes and finishes, to eyes, ears and screen readers. */
function News({ subscription }: { subscription: Subscription }) {
  const [news, setNews] = useState<{ text: string }>();
  const seen = useRef(subscription.racers.peek());
  useSignalEffect(() => {
    const [before, now, mine] = [seen.current, subscription.racers.value, subscription.seat.peek()];
    seen.current = now;
    const text = newsOf(before, now, mine);
    if (text) setNews({ text });
    const [led, leads] = [leaderOf(before) === mine, leaderOf(now) === mine];
    if (led !== leads) (leads ? sounds.tookLead : sounds.lostLead)();
  });
  return (
    <div class="race-news" role="status">
      {news && (
        <p key={news} class="truncate">
          {news.text}
        </p>
      )}
    </div>
  );
}
