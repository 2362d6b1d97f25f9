import "./home.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n";
import type { Phase } from "../../protocol";
import { cardNamed } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { PlayingCard } from "../../table";
import { Slot } from "../../ui/feature";
import { GamePicker } from "../../ui/GamePicker";
import { ConnectionNotice, Page } from "../../ui/Page";
import { showError } from "../../ui/toasts";
import { usualGame } from "../../ui/usualGame";
import { GAME_NAMES } from "../../ui/words";
import { isInAClub } from "../clubs/membership";
import { CodeForm, createRoom, enterRoom } from "../rooms/room/enter";
import { pitchOf } from "../rooms/room/words";

const FAN = ["TS", "JH", "QC", "KD", "AS"];

export function Home() {
  const game = usualGame();
  const [busy, setBusy] = useState<string | null>(null);
  const creating = (name: string, ...plan: Parameters<typeof createRoom>) => ({
    "aria-busy": busy === name,
    onClick() {
      if (busy) return;
      setBusy(name);
      createRoom(...plan)
        .catch(showError)
        .finally(() => setBusy(null));
    },
  });
  const start = (
    <div class="home-start">
      <button type="button" class="button gold large" {...creating("room", { settings: { game } })}>
        {t("Create a room")}
      </button>
      <CodeForm />
    </div>
  );
  return (
    <Page>
      <Slot name="homeLead" />
      {isInAClub() ? (
        <section class="panel">
          <h1 class="visually-hidden">{t("Same Deal")}</h1>
          {start}
        </section>
      ) : (
        <Pitch>{start}</Pitch>
      )}
      <div class="home-ways">
        <section class="panel home-game" aria-label={t("Game")}>
          <GamePicker compact value={game} />
          <div class="stack">
            <h2>{GAME_NAMES[game]}</h2>
            <p class="small muted">
              {pitchOf(game)} <a href={`rules?game=${game}`}>{t("How to play")}</a>
            </p>
            <div class="home-solo">
              <button
                type="button"
                class="button primary"
                aria-label={t("Play {game} solo, ranked", { game: GAME_NAMES[game] })}
                {...creating("solo", { settings: { game, public: false } }, { ready: true })}
              >
                {t("Solo, ranked")}
              </button>
              <a
                class="button"
                aria-label={t("Play {game} solo, relaxed", { game: GAME_NAMES[game] })}
                href={`relaxed/${game}`}
              >
                {t("Solo, relaxed")}
              </a>
            </div>
          </div>
        </section>
        <Slot name="homeWays" />
      </div>
      <Slot name="home" />
      <OpenRaces />
      {busy && (busy !== "room" || session.player.value) && <ConnectionNotice />}
    </Page>
  );
}

/** What Same Deal is. A club's member knows, and sees their club in its place. */
function Pitch({ children }: { children: ComponentChildren }) {
  return (
    <section class="home-hero felt">
      <div class="stack">
        <h1>
          {t("Same cards.")}
          <br />
          {t("The fastest wins.")}
        </h1>
        <p>
          {t(
            "Race your friends at solitaire, live or each in your own time, on a deal that is proved winnable. No account, just a link.",
          )}
        </p>
        {children}
      </div>
      <div class="home-fan" aria-hidden="true">
        {FAN.map((name, index) => (
          <div key={name} style={{ "--turn": index - 2 }}>
            <PlayingCard card={cardNamed(name)} />
          </div>
        ))}
      </div>
    </section>
  );
}

const REFRESH_MS = 5000;
const whoIsThere = (count: number, phase: Phase): string =>
  t(
    "{count, plural, one {# player} other {# players}} {phase, select, lobby {in the lobby} countdown {starting} racing {racing now} other {between races}}",
    { count, phase },
  );

export function OpenRaces() {
  const { data, error } = useApi(route("api/rooms", {}), { everyMs: REFRESH_MS });
  if (!error && !data?.rooms.length) return null;
  return (
    <section class="home-open panel">
      <h2>{t("Open races")}</h2>
      {error && <p class="muted">{error.message}</p>}
      <ul class="room-members">
        {data?.rooms.map(({ code, game, phase, host, members }) => (
          <li key={code}>
            <div class="room-member">
              <bdi class="truncate">{host}</bdi>
              <span class="small muted">
                {GAME_NAMES[game]} · {whoIsThere(members, phase)}
              </span>
            </div>
            <button
              type="button"
              class="button small"
              aria-label={t("Watch {host}", { host })}
              onClick={() => enterRoom({ code, watch: true })}
            >
              {t("Watch")}
            </button>
            <button
              type="button"
              class="button small primary"
              aria-label={t("Join {host}", { host })}
              onClick={() => enterRoom({ code })}
            >
              {t("Join")}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
