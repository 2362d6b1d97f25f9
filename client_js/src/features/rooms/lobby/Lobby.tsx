import "./lobby.css";
import { useEffect, useMemo } from "preact/hooks";
import { andList, t } from "../../../i18n";
import type { Member, RoomView } from "../../../protocol";
import { GAMES } from "../../../rules";
import { session } from "../../../session";
import type { Subscription } from "../../../session/subscription";
import { ActionButton } from "../../../ui/ActionButton";
import { LazyPart } from "../../../ui/feature";
import { Page } from "../../../ui/Page";
import { showError } from "../../../ui/toasts";
import { useRootData } from "../../../ui/useRootData";
import { GAME_NAMES } from "../../../ui/words";
import { Chat } from "../room/Chat";
import { Invite } from "../room/Invite";
import { GuestName, JoinIn, MembersPanel } from "../room/Members";
import { clubOf, pitchOf, settingLabels, watchingNote } from "../room/words";
import { DealNotice, setTypedDeal } from "./DealForm";

// Only the host needs the form, so it stays out of a guest's first visit.
const loadSettingsForm = () => import("./SettingsForm").then((m) => m.SettingsForm);

export function Lobby({ subscription, room }: { subscription: Subscription; room: RoomView }) {
  const { settings, race } = room;
  const hosting = subscription.hosting.value;
  const club = clubOf(room);
  return (
    <Page title={t("Lobby")}>
      <header class="lobby-heading">
        <p class="eyebrow">
          {club ? <a href={club}>{t("The club’s room")}</a> : t("Lobby")} ·{" "}
          {t("Race {number}", { number: (race?.number ?? 0) + 1 })}
        </p>
        <h1>{GAME_NAMES[settings.game]}</h1>
        <p class="muted">
          {pitchOf(settings.game)}{" "}
          <a href={`rules?game=${settings.game}`} target="_blank" rel="noopener">
            {t("How to play")}
          </a>
        </p>
      </header>
      <div class="columns">
        <div class="stack">
          {hosting && <Invite subscription={subscription} />}
          <MembersPanel title={t("Players")} subscription={subscription} room={room}>
            {hosting && <AddBot subscription={subscription} />}
            {race && (
              <a class="small" href={`race/${race.id}`} target="_blank" rel="noopener">
                {t("Replay race {number}", { number: race.number })}
              </a>
            )}
          </MembersPanel>
          <LagNotice
            subscription={subscription}
            waits={!settings.undo && GAMES[settings.game].dealtFaceDown}
          />
          {subscription.me.value && <GuestName />}
        </div>
        <div class="stack">
          <section class="panel stack">
            <h2>{t("The race")}</h2>
            {hosting ? (
              <LazyPart load={loadSettingsForm} props={{ subscription, room }} />
            ) : (
              <Terms room={room} />
            )}
          </section>
          <section class="panel">
            <Chat subscription={subscription} />
          </section>
          {!hosting && <Invite subscription={subscription} />}
        </div>
      </div>
      <StartBar subscription={subscription} room={room} />
    </Page>
  );
}

function Terms({ room: { settings, deal, occasion } }: { room: RoomView }) {
  return (
    <>
      <p class="row">
        {settingLabels(settings).map((term) => (
          <span key={term} class="badge">
            {term}
          </span>
        ))}
      </p>
      {deal && <DealNotice deal={deal} seed={settings.seed} />}
      <p class="small muted">{watchingNote(settings, occasion.kind === "club")}</p>
    </>
  );
}

const BOTS = [
  { speed: "slow", name: t("Slow"), label: t("Add a slow bot") },
  { speed: "medium", name: t("Medium"), label: t("Add a medium bot") },
  { speed: "fast", name: t("Fast"), label: t("Add a fast bot") },
] as const;

function AddBot({ subscription }: { subscription: Subscription }) {
  return (
    <div class="row">
      <span class="small muted">{t("Add a bot:")}</span>
      {BOTS.map(({ speed, name, label }) => (
        <ActionButton
          key={speed}
          class="small"
          label={label}
          run={() => subscription.request("add_bot", { speed })}
        >
          {name}
        </ActionButton>
      ))}
    </div>
  );
}

const DOUBLE_TAP_MS = 600;

function waitingText(awaited: Member[], me: Member | undefined, alone: boolean): string {
  if (awaited.length > 2)
    return t("Waiting for {count, plural, one {# player} other {# players}}.", { count: awaited.length });
  if (awaited.length) return t("Waiting for {names}.", { names: andList(awaited.map(({ name }) => name)) });
  if (!me || me.ready) return t("Shuffling…");
  return alone ? t("Wait for friends, or race the clock.") : t("Everyone else is ready.");
}

/** Always in reach, however far the lobby has scrolled. */
export function StartBar({ subscription, room }: { subscription: Subscription; room: RoomView }) {
  useRootData("screen", "lobby");
  const me = subscription.me.value;
  const awaited = room.members.filter((member) => !member.ready && member.id !== me?.id);
  const alone = room.members.length === 1;
  // A deal that was typed but not set is meant all the same.
  const ask = (type: "ready" | "start") => () =>
    setTypedDeal(subscription)
      .then(() => subscription.request(type))
      .catch(showError);
  const readySince = useMemo(() => performance.now(), [me?.ready]);
  const withdraw = () => {
    if (performance.now() - readySince > DOUBLE_TAP_MS)
      subscription.request("ready", { ready: false }).catch(showError);
  };
  return (
    <div class="lobby-starter">
      <p role="status">{waitingText(awaited, me, alone)}</p>
      {!me && <JoinIn subscription={subscription} />}
      {subscription.hosting.value && awaited.length > 0 && (
        <button type="button" class="button large" onClick={ask("start")}>
          {t("Start now")}
        </button>
      )}
      {me && (
        <button
          type="button"
          class={me.ready ? "button large" : "button large gold"}
          onClick={me.ready ? withdraw : ask("ready")}
        >
          {me.ready ? t("Not ready") : alone ? t("Start alone") : t("I’m ready")}
        </button>
      )}
    </div>
  );
}

const EVERY_MS = 2000;
const SAMPLES = 3;
/** The gap between the two keeps a middling connection from flickering. */
const [POOR_MS, GOOD_MS] = [250, 150];

interface LagNoticeProps {
  subscription: Subscription;
  /** Whether the race has cards that cannot be sent ahead. */
  waits: boolean | undefined;
}

/** Times the connection in the lobby, and tells its player and the room if it is poor. */
export function LagNotice({ subscription, waits }: LagNoticeProps) {
  useEffect(() => {
    let trips: number[] = [];
    const measure = async () => {
      const me = subscription.me.peek();
      // A hidden page's answers are late through no fault of the network.
      if (!me || document.hidden || session.state.peek() !== "online") return;
      const sent = performance.now();
      await subscription.request("ping");
      trips = [...trips.slice(1 - SAMPLES), performance.now() - sent];
      const changed = trips.every((ms) => (me.lagging ? ms < GOOD_MS : ms > POOR_MS));
      if (changed && trips.length === SAMPLES)
        await subscription.request("report_lag", { lagging: !me.lagging });
    };
    // A break in the connection has a notice of its own.
    const timer = setInterval(() => measure().catch(() => {}), EVERY_MS);
    return () => clearInterval(timer);
  }, [subscription]);
  if (!subscription.me.value?.lagging) return null;
  return (
    <p class="notice small" role="status">
      {!waits
        ? t("Your connection is poor. Cards are sent ahead, so it should not slow you down.")
        : t("Your connection is poor. Without undo, face-down cards will be slow to turn.")}
    </p>
  );
}
