import "./lobby.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { andList, t } from "../../../i18n";
import type { Member, RoomView } from "../../../protocol";
import { GAMES } from "../../../rules";
import { session } from "../../../session";
import type { Subscription } from "../../../session/subscription";
import { ActionButton } from "../../../ui/ActionButton";
import { Details } from "../../../ui/controls";
import { Dialog } from "../../../ui/Dialog";
import { LazyPart } from "../../../ui/feature";
import { Page } from "../../../ui/Page";
import { showError } from "../../../ui/toasts";
import { useRootData } from "../../../ui/useRootData";
import { GAME_NAMES, pitchOf } from "../../../ui/words";
import { FirstGame } from "../../guide/FirstGame";
import { Chat } from "../room/Chat";
import { Invite } from "../room/Invite";
import { GuestName, JoinIn, Leave, MatchScore, Members } from "../room/Members";
import { clubOf, settingLabels, watchingNote } from "../room/words";
import { DealNotice, setTypedDeal } from "./DealForm";

// Only the host needs the form, so it stays out of a guest's first visit.
const loadSettingsForm = () => import("./SettingsForm").then((m) => m.SettingsForm);

export function Lobby({ subscription, room }: { subscription: Subscription; room: RoomView }) {
  const { settings, race } = room;
  const hosting = subscription.hosting.value;
  const club = clubOf(room);
  return (
    <Page title={t("Lobby")}>
      <div class="columns">
        <div class="stack">
          <section class="lobby-table panel felt stack">
            <header>
              {(club || race) && (
                <p class="eyebrow">
                  {club && (
                    <>
                      <a href={club}>{t("The club’s room")}</a> ·{" "}
                    </>
                  )}
                  {t("Race {number}", { number: (race?.number ?? 0) + 1 })}
                </p>
              )}
              <h1>{GAME_NAMES[settings.game]}</h1>
              <p class="small muted">
                {settings.game !== race?.settings.game && (
                  <span class="lobby-pitch">{pitchOf(settings.game)} </span>
                )}
                <a href={`rules?game=${settings.game}`} target="_blank" rel="noopener">
                  {t("How to play")}
                </a>
              </p>
            </header>
            {subscription.me.value && <FirstGame game={settings.game} />}
            <MatchScore room={room} />
            <Members subscription={subscription} room={room} />
            <footer class="row spread">
              {hosting && <AddBot subscription={subscription} />}
              <Leave subscription={subscription} />
            </footer>
          </section>
          <Invite subscription={subscription} main={isAlone(subscription)} />
          <LagNotice
            subscription={subscription}
            waits={!settings.undo && GAMES[settings.game].dealtFaceDown}
          />
          {subscription.me.value && <GuestName />}
        </div>
        <div class="stack">
          <section class="panel stack" aria-label={t("The race")}>
            {hosting ? (
              <LazyPart load={loadSettingsForm} props={{ subscription, room }} />
            ) : (
              <Terms room={room} />
            )}
            {race && (
              <a class="small" href={`race/${race.id}`} target="_blank" rel="noopener">
                {t("Replay race {number}", { number: race.number })}
              </a>
            )}
          </section>
          <section class="panel">
            <Chat subscription={subscription} />
          </section>
        </div>
      </div>
      <StartBar subscription={subscription} room={room} />
    </Page>
  );
}

/** Until a friend or a bot comes, the next step is to invite one. */
const isAlone = ({ room, me }: Subscription): boolean => !!me.value && room.value?.members.length === 1;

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
      <Details>
        <p class="small muted">{watchingNote(settings, occasion.kind === "club")}</p>
      </Details>
    </>
  );
}

const BOTS = [
  ["slow", t("Add a slow bot")],
  ["medium", t("Add a medium bot")],
  ["fast", t("Add a fast bot")],
] as const;

function AddBot({ subscription }: { subscription: Subscription }) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button type="button" class="button quiet small" onClick={() => setOpen(true)}>
        + {t("Add a bot")}
      </button>
      {open && (
        <Dialog title={t("Add a bot")} onClose={close}>
          <p>{t("A bot is a computer player that races with you.")}</p>
          {BOTS.map(([speed, label]) => (
            <ActionButton key={speed} run={() => subscription.request("add_bot", { speed }).then(close)}>
              {label}
            </ActionButton>
          ))}
        </Dialog>
      )}
    </>
  );
}

const DOUBLE_TAP_MS = 600;

function waitingText(awaited: Member[], me: Member | undefined, alone: boolean): string {
  if (me && !me.ready && awaited.length) return t("The race starts when everyone is ready.");
  if (awaited.length > 2)
    return t("Waiting for {count, plural, one {# player} other {# players}}.", { count: awaited.length });
  if (awaited.length) return t("Waiting for {names}.", { names: andList(awaited.map(({ name }) => name)) });
  if (!me || me.ready) return t("Shuffling…");
  return alone ? t("Wait for friends, or race the clock.") : t("Everyone else is ready.");
}

/** Always in reach, however far the lobby has scrolled. */
function StartBar({ subscription, room }: { subscription: Subscription; room: RoomView }) {
  useRootData("lobby", "");
  const me = subscription.me.value;
  const awaited = room.members.filter((member) => !member.ready && member.id !== me?.id);
  const alone = isAlone(subscription);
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
        <button type="button" class="button large quiet" onClick={ask("start")}>
          {t("Start now")}
        </button>
      )}
      {me && (
        <button
          type="button"
          class={me.ready || alone ? "button large" : "button large gold"}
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
function LagNotice({ subscription, waits }: LagNoticeProps) {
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
        ? t("Your connection is poor, but that should not slow your cards down.")
        : t("Your connection is poor. Without undo, face-down cards will be slow to turn.")}
    </p>
  );
}
