import "./room.css";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { rich, t } from "../../../i18n";
import type { Failure } from "../../../protocol";
import { session } from "../../../session";
import { useSubscription } from "../../../session/hooks";
import type { Subscription } from "../../../session/subscription";
import { Avatar } from "../../../ui/Avatar";
import { NameForm } from "../../../ui/NamePrompt";
import { ConnectionNotice, ErrorPage, Loading, Page, useWakeLock } from "../../../ui/Page";
import { currentUrl, match } from "../../../ui/router";
import { showError } from "../../../ui/toasts";
import { GAME_NAMES } from "../../../ui/words";
import { CodeForm, type Entry, enterRoom, HIDDEN, streamerMode } from "./enter";
import { RoomScreen } from "./RoomScreen";
import { activeRoom } from "./visits";
import { nextPageOf } from "./words";

export const PlayPage = ({ code }: { code: string }) => <RoomPage shown={code} watch={false} />;

export function WatchPage({ code }: { code: string }) {
  useWakeLock();
  return <RoomPage shown={code} watch />;
}

function RoomPage({ shown, watch }: { shown: string; watch: boolean }) {
  const entry: Partial<Entry> = history.state ?? {};
  const code = (shown === HIDDEN ? (entry.code ?? shown) : shown).toUpperCase();
  const hide = streamerMode.value;
  useLayoutEffect(() => {
    if (hide !== (shown === HIDDEN)) enterRoom({ ...entry, code, watch }, true);
  }, [hide, shown]);
  if (watch || session.player.value)
    return <JoinedRoom key={code} code={code} watch={watch} ready={entry.ready} />;
  return <Invitation key={code} code={code} />;
}

function JoinedRoom({ code, watch, ready }: Entry) {
  const [attempt, setAttempt] = useState(0);
  const subscription = useSubscription({ type: watch ? "watch" : "join", room: code }, attempt);
  const [room, ended] = [subscription.room.value, subscription.ended.value];
  const skipLobby = ready && room?.race === null;
  useEffect(() => {
    if (!skipLobby) return;
    subscription.request("ready").catch((error) => {
      if (error.code === "interrupted") return;
      showError(error);
      enterRoom({ code }, true);
    });
  }, [skipLobby]);
  useLayoutEffect(() => {
    if (isAwaited(subscription))
      activeRoom.value = { code, player: session.player.peek()?.id, since: Date.now() };
    else if (!watch && activeRoom.peek()?.code === code && ended?.code !== "replaced")
      activeRoom.value = null;
  }, [room, ended]);
  if ((skipLobby || (room && nextPageOf(room) && !room.race)) && !ended)
    return <Waiting subscription={subscription}>{t("Shuffling…")}</Waiting>;
  if (ended?.code === "full" && !watch) {
    return (
      <RoomClosed ended={ended} action={{ label: t("Watch"), run: () => enterRoom({ code, watch: true }) }} />
    );
  }
  const label = ended?.code === "replaced" ? t("Play here instead") : t("Reconnect");
  return (
    <RoomView
      key={attempt}
      subscription={subscription}
      retry={{ label, run: () => setAttempt(attempt + 1) }}
    />
  );
}

function isAwaited(subscription: Subscription): boolean {
  const room = subscription.room.value;
  if (!room || !subscription.me.value || subscription.ended.value) return false;
  if (room.occasion.kind === "heat") return false; // Its tournament shows the way back.
  return room.race?.ended === null || room.members.filter(({ kind }) => kind === "person").length > 1;
}

interface Action {
  label: string;
  run: () => void;
}

export function RoomView({ subscription, retry }: { subscription: Subscription; retry?: Action }) {
  const ended = subscription.ended.value;
  if (ended) return <RoomClosed ended={ended} action={FINAL.includes(ended.code) ? undefined : retry} />;
  if (!subscription.invite.value)
    return <Waiting subscription={subscription}>{t("Finding the room…")}</Waiting>;
  return (
    <>
      <RoomScreen subscription={subscription} />
      <ConnectionNotice subscription={subscription} />
    </>
  );
}

function Waiting({ subscription, children }: { subscription: Subscription; children: string }) {
  return (
    <Page>
      <Loading>{children}</Loading>
      <ConnectionNotice subscription={subscription} />
    </Page>
  );
}

const FINAL = ["no_room", "gone", "kicked", "forbidden"];
const TITLES: Record<string, string> = {
  replaced: t("Your seat has moved"),
  no_room: t("Room not found"),
  gone: t("This room has closed"),
  full: t("The room is full"),
  kicked: t("You were removed"),
};

function RoomClosed({ ended, action }: { ended: Failure; action?: Action }) {
  // A mistyped code is quicker to mend than to type again.
  const tried = streamerMode.value ? undefined : match("r/:code", currentUrl.value.path)?.code;
  const form = ended.code === "no_room" && <CodeForm initial={tried} />;
  return (
    <ErrorPage title={TITLES[ended.code] ?? t("You cannot come in")} action={action} form={form}>
      {ended.text}{" "}
      {ended.code === "full" &&
        rich("More of you? <link>Run a tournament</link> for up to 256.", {
          link: (text) => <a href="tournaments">{text}</a>,
        })}
    </ErrorPage>
  );
}

/** Someone without a name sees whose invitation it is before giving one. */
function Invitation({ code }: { code: string }) {
  const subscription = useSubscription({ type: "watch", room: code });
  const [room, ended] = [subscription.room.value, subscription.ended.value];
  if (ended?.code === "no_room") return <RoomClosed ended={ended} />;
  const host = room?.members.find(({ id }) => id === room.host);
  return (
    <Page title={t("Join the race")}>
      <div class="panel stack narrow">
        <h1>{t("Join the race")}</h1>
        <p class="room-invitation">
          {host && <Avatar player={host} />}
          <span>
            {room &&
              host &&
              rich("<bdi>{host}</bdi> invites you to a race at {game}, a game of solitaire.", {
                host: host.name,
                game: GAME_NAMES[room.settings.game],
              })}{" "}
            {t("Everyone gets the same cards, and the first to solve the deal wins.")}
          </span>
        </p>
        <NameForm action={t("Join")} />
        <button type="button" class="button quiet" onClick={() => enterRoom({ code, watch: true })}>
          {t("Just watch")}
        </button>
      </div>
      <ConnectionNotice subscription={subscription} />
    </Page>
  );
}
