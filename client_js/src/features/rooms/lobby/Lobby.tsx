import "./lobby.css";
import { t } from "../../../i18n";
import type { RoomView } from "../../../protocol";
import { GAMES } from "../../../rules";
import type { Subscription } from "../../../session/subscription";
import { ActionButton } from "../../../ui/ActionButton";
import { LazyPart } from "../../../ui/feature";
import { Page } from "../../../ui/Page";
import { GAME_NAMES } from "../../../ui/words";
import { Chat } from "../room/Chat";
import { GuestName } from "../room/GuestName";
import { Invite } from "../room/Invite";
import { MembersPanel } from "../room/MembersPanel";
import { clubOf } from "../room/occasions";
import { pitchOf, termsOf, watchingNote } from "../room/terms";
import { DealNotice } from "./DealNotice";
import { LagNotice } from "./LagNotice";
import { Starter } from "./Starter";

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
          <a href="rules" target="_blank" rel="noopener">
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
      <Starter subscription={subscription} room={room} />
    </Page>
  );
}

function Terms({ room: { settings, deal, occasion } }: { room: RoomView }) {
  return (
    <>
      <p class="row">
        {termsOf(settings).map((term) => (
          <span key={term} class="badge">
            {term}
          </span>
        ))}
      </p>
      {deal && <DealNotice deal={deal} />}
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
