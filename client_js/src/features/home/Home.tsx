import "./home.css";
import { t } from "../../i18n";
import type { Phase } from "../../protocol";
import { cardNamed } from "../../rules";
import { route, useApi } from "../../session/api";
import { PlayingCard } from "../../table";
import { Slot } from "../../ui/feature";
import { Page } from "../../ui/Page";
import { StartButton } from "../../ui/StartButton";
import { usualGame } from "../../ui/usualGame";
import { WAY_NAMES, type Way, WayIcon, WayLabel } from "../../ui/ways";
import { GAME_NAMES } from "../../ui/words";
import { isInAClub } from "../clubs/membership";
import { useKnows } from "../guide/known";
import { CodeForm, createRoom, enterRoom } from "../rooms/room/enter";

const FAN = ["TS", "JH", "QC", "KD", "AS"];

const PITCHES: Record<Way, string> = {
  race: t("Everyone plays at once, right now."),
  daily: t("The same cards for everyone today."),
  challenge: t("Play now, and send a friend the link."),
  practise: t("Play alone, with or without the clock."),
};

const raceFriends = () => createRoom({ settings: { game: usualGame() } });

/** A club's member has today's round as the main action. Everyone else has Race friends. */
export function Home() {
  const isMember = isInAClub();
  const isNew = !useKnows();
  return (
    <Page>
      <Slot name="homeLead" />
      {isMember ? <h1 class="visually-hidden">{t("Same Deal")}</h1> : <Hero />}
      <div class={isMember ? "home-ways four" : "home-ways"}>
        {isMember && (
          <StartButton class="home-way" run={raceFriends}>
            <WayCard way="race" />
          </StartButton>
        )}
        {(["daily", "challenge", "practise"] as const).map((way) => (
          <a key={way} class="button home-way" href={way}>
            <WayCard way={way} />
          </a>
        ))}
      </div>
      <div class="home-join">
        <CodeForm />
        {isNew && <a href={`learn?game=${usualGame()}`}>{t("New here? Try a guided deal.")}</a>}
      </div>
      <OpenRaces />
      <Slot name="home" />
    </Page>
  );
}

const WayCard = ({ way }: { way: Way }) => (
  <>
    <span class="home-way-icon felt">
      <WayIcon name={way} />
    </span>
    <strong>{WAY_NAMES[way]}</strong> <span class="small muted">{PITCHES[way]}</span>
  </>
);

function Hero() {
  return (
    <section class="home-hero felt">
      <div class="stack">
        <h1>
          {t("Same cards.")}
          <br />
          {t("The fastest wins.")}
        </h1>
        <p>{t("Race your friends at solitaire. All they need is a link. Every deal can be solved.")}</p>
        <StartButton run={raceFriends}>
          <WayLabel way="race" />
        </StartButton>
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

function OpenRaces() {
  const { data, error } = useApi(route("api/rooms", {}), { everyMs: REFRESH_MS });
  if (!error && !data?.rooms.length) return null;
  return (
    <section class="home-open panel stack">
      <h2>{t("Open races")}</h2>
      {error && <p class="muted">{error.message}</p>}
      <ul class="lines">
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
              class="button small quiet"
              aria-label={t("Watch {host}", { host })}
              onClick={() => enterRoom({ code, watch: true })}
            >
              {t("Watch")}
            </button>
            <button
              type="button"
              class="button small"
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
