import "./lobby.css";
import type { Room } from "../../../protocol";
import type { Visit } from "../../../session/visit";
import { Page } from "../../../ui/Page";
import { report } from "../../../ui/toasts";
import { capitalised, GAME_NAMES } from "../../../ui/words";
import { Chat } from "../room/Chat";
import { Company } from "../room/Company";
import { GuestName } from "../room/GuestName";
import { Invite } from "../room/Invite";
import { pitchOf, termsOf, WATCHING } from "../room/rules";
import { DealNotice } from "./DealNotice";
import { SettingsForm } from "./SettingsForm";
import { Starter } from "./Starter";

export function Lobby({ visit, room }: { visit: Visit; room: Room }) {
  const { settings, race } = room;
  const hosting = visit.hosting.value;
  return (
    <Page title="Lobby">
      <header class="lobby-heading">
        <p class="eyebrow">Lobby · Race {(race?.number ?? 0) + 1}</p>
        <h1>{GAME_NAMES[settings.game]}</h1>
        <p class="muted">
          {pitchOf(settings.game)}{" "}
          <a href="rules" target="_blank" rel="noopener">
            How to play
          </a>
        </p>
      </header>
      <div class="room-columns">
        <div class="stack">
          {hosting && <Invite visit={visit} />}
          <Company title="Players" visit={visit} room={room}>
            {hosting && <AddBot visit={visit} />}
            {race && (
              <a class="small" href={`race/${race.id}`} target="_blank" rel="noopener">
                Replay race {race.number}
              </a>
            )}
          </Company>
          {visit.me.value && <GuestName />}
        </div>
        <div class="stack">
          <section class="panel stack">
            <h2>The race</h2>
            {hosting ? <SettingsForm visit={visit} room={room} /> : <Terms room={room} />}
          </section>
          <section class="panel">
            <Chat visit={visit} />
          </section>
          {!hosting && <Invite visit={visit} />}
        </div>
      </div>
      <Starter visit={visit} room={room} />
    </Page>
  );
}

function Terms({ room: { settings, deal } }: { room: Room }) {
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
      <p class="small muted">{WATCHING[settings.watching].effect}</p>
    </>
  );
}

function AddBot({ visit }: { visit: Visit }) {
  return (
    <div class="row">
      <span class="small muted">Add a bot:</span>
      {["slow", "medium", "fast"].map((speed) => (
        <button
          key={speed}
          type="button"
          class="button small"
          aria-label={`Add a ${speed} bot`}
          onClick={() => visit.request("add_bot", { speed }).catch(report)}
        >
          {capitalised(speed)}
        </button>
      ))}
    </div>
  );
}
