import "./results.css";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { list, rich, t } from "../../../i18n";
import type { Bracket, RaceView, RoomView, Settings, Standing } from "../../../protocol";
import { route, useApi } from "../../../session/api";
import { ranked } from "../../../session/standings";
import type { Subscription } from "../../../session/subscription";
import { Avatar, colourOf } from "../../../ui/Avatar";
import { Slot } from "../../../ui/feature";
import { Icon } from "../../../ui/Icon";
import { Page } from "../../../ui/Page";
import { CopyButton, useInvitation } from "../../../ui/sharing";
import {
  againstPar,
  exactTime,
  GAME_NAMES,
  KIND_NAMES,
  movesMade,
  ordinal,
  raceTime,
  rankAmong,
  reachOf,
  reachWords,
} from "../../../ui/words";
import { outcomeOf } from "../race/Tracks";
import { Chat } from "../room/Chat";
import { championOf, GuestName, JoinIn, MembersPanel } from "../room/Members";
import { isAttempt, nextPageOf, raceTitle } from "../room/words";
import { attemptHeadlineOf, headlineOf } from "./headline";
import type { HeatMarks } from "./heat";
import { ShareRace } from "./ShareRace";
import { useResult } from "./useResult";

export interface ResultsProps {
  subscription: Subscription;
  room: RoomView;
  race: RaceView;
  onRematch: (ready: boolean) => void;
  onPlayOn: () => void;
}

export function Results(given: ResultsProps) {
  const { subscription, room } = given;
  const { racers, bracket } = useResult(room.occasion, given.race);
  const race = { ...given.race, racers: [...racers] };
  const props = { ...given, race };
  const me = race.racers[subscription.seat.value];
  const opened = useOpenedDeal(room, race, bracket);
  const [headline, detail] =
    me && room.occasion.kind === "round" ? attemptHeadlineOf(race.racers, me) : headlineOf(race.racers, me);
  return (
    <Page title={t("Results")}>
      <section class="results-hero felt">
        <div class="stack">
          <p class="eyebrow">
            {raceTitle(room, race)} · {GAME_NAMES[race.settings.game]}
          </p>
          <h1>{matchHeadline(room, me?.id) ?? headline}</h1>
          <p>{detail}</p>
        </div>
        <Next {...props} />
      </section>
      <Slot name="results" subscription={subscription} room={room} race={race} />
      {subscription.me.value && <GuestName />}
      <div class="columns">
        <section class="panel stack">
          <h2>{t("Results")}</h2>
          <Places room={room} race={race} mine={subscription.seat.value} />
          {race.settings.live_chosen && (
            <p class="notice">{t("This race does not rank, because spectators saw its boards live.")}</p>
          )}
          {race.mistimed && (
            <p class="notice">
              {t("The server’s clock went wrong during this race, so its times do not rank.")}
            </p>
          )}
          {me?.status === "won" && !me.void && !race.mistimed && !nextPageOf(room) && (
            <Best race={race} player={me.id} />
          )}
          {(race.cards || opened) && <ReviewLinks {...props} />}
          <Deal race={{ ...race, ...opened }} promised={subscription.commitment} />
        </section>
        {!isAttempt(room) && (
          <div class="stack">
            {!nextPageOf(room) && (
              <MembersPanel title={t("Score so far")} subscription={subscription} room={room}>
                <p class="small muted">{t("A point for winning the deal, and one for each rival beaten.")}</p>
              </MembersPanel>
            )}
            <section class="panel">
              <Chat subscription={subscription} />
            </section>
          </div>
        )}
      </div>
    </Page>
  );
}

/**
 * A room never reveals a deal that other rooms share. Its replay does: at once to someone who has played a
 * round, and to everyone once a tournament's stage is over.
 */
function useOpenedDeal(
  { occasion }: RoomView,
  race: RaceView,
  bracket: Bracket | undefined,
): Pick<RaceView, "deal" | "salt"> | undefined {
  const round = useApi(
    occasion.kind === "round" ? route("api/rounds/{round}", { round: occasion.round }) : null,
    { live: true },
  ).data;
  const isOpen =
    round?.standings.some((standing) => standing.race === race.id) ||
    ("stage" in occasion && bracket?.stages[occasion.stage - 1]?.ended);
  const replay = useApi(isOpen && !race.deal ? route("api/races/{race}", { race: race.id }) : null).data;
  return replay && { deal: replay.deal, salt: replay.salt };
}

function matchHeadline(room: RoomView, me: string | undefined): string | null {
  const name = championOf(room);
  if (name === null) return null;
  return room.match?.champion === me ? t("You win the match!") : t("{name} wins the match", { name });
}

function nextWords({ match, members }: RoomView): string {
  if (match) return match.champion ? t("New match") : t("Next race");
  return members.length > 1 ? t("Rematch") : t("New deal");
}

/** A rematch drops a chosen deal by itself, and with it the live boards. The room's listing is no rule. */
function rulesChanged(raced: Settings, next: Settings): boolean {
  const dropped = next.seed === null && raced.seed !== null && { seed: raced.seed, watching: raced.watching };
  return Object.entries({ ...next, ...dropped, public: raced.public }).some(
    ([name, value]) => value !== raced[name as keyof Settings],
  );
}

function Next({ subscription, room, race, onRematch }: ResultsProps) {
  const onward = nextPageOf(room);
  if (onward) {
    return (
      <a class="button gold large" href={onward.href}>
        {onward.label}
      </a>
    );
  }
  if (!subscription.me.value) return <JoinIn subscription={subscription} />;
  const readyMembers =
    room.phase === "lobby" ? room.members.filter(({ ready, kind }) => ready && kind === "person") : [];
  return (
    <div class="results-next">
      {rulesChanged(race.settings, room.settings) ? (
        <button type="button" class="button gold large" onClick={() => onRematch(false)}>
          {t("See the new rules")}
        </button>
      ) : (
        <>
          <button type="button" class="button gold large" onClick={() => onRematch(true)}>
            {nextWords(room)}
          </button>
          <button type="button" class="button quiet" onClick={() => onRematch(false)}>
            {subscription.hosting.value ? t("Change the game") : t("To the lobby")}
          </button>
        </>
      )}
      <p class="small" role="status">
        {readyMembers.length > 0 &&
          t("Ready for another: {names}", { names: list(readyMembers.map(({ name }) => name)) })}
      </p>
    </div>
  );
}

/** Replays open beside the room, so that nobody drops out of it to look at one. */
function ReviewLinks({ subscription, room, race, onPlayOn }: ResultsProps) {
  const seat = subscription.seat.value;
  const challenge = useInvitation(`ghost/${race.id}/${seat}`);
  const status = race.racers[seat]?.status;
  return (
    <div class="row">
      {status && status !== "won" && (
        <>
          {race.cards && (
            <button type="button" class="button" onClick={onPlayOn}>
              {t("Play on")}
            </button>
          )}
          <a class="button" href={`race/${race.id}?seat=${seat}`} target="_blank" rel="noopener">
            {t("Review my game")}
          </a>
        </>
      )}
      <a class="button" href={`race/${race.id}`} target="_blank" rel="noopener">
        {t("Replay")}
      </a>
      {!!race.racers[seat]?.moves && (
        <a class="button" href={`race/${race.id}/time?seat=${seat}`} target="_blank" rel="noopener">
          {t("Where the time went")}
        </a>
      )}
      {status === "won" && race.cards && <CopyButton text={challenge}>{t("Challenge link")}</CopyButton>}
      {!isAttempt(room) && <ShareRace race={race} />}
    </div>
  );
}

/** The final places, with each win against par, and the rule where it is not plain to see. */
export function Places({ room, race, mine }: { room: RoomView; race: RaceView; mine: number }) {
  const { racers, deal, settings } = race;
  const { game } = settings;
  const losers = racers.filter(({ status }) => status !== "won");
  const wanted = deal !== null && losers.length < racers.length;
  const par = useApi(wanted ? route("api/deals/{number}/par", { number: deal, game }) : null).data?.par;
  return (
    <>
      <ol class="results-places" aria-label={t("Results")}>
        {ranked(racers).map((racer: Standing & HeatMarks & { seat: number }) => (
          <li key={racer.seat} class={`${colourOf(racer.id)}${racer.seat === mine ? " mine" : ""}`}>
            <span class="results-place">
              {racer.place === 1 && racer.status === "won" && !racer.void ? (
                <Icon name="crown" label={ordinal(1)} />
              ) : (
                racers.length > 1 && !racer.absent && ordinal(racer.place)
              )}
            </span>
            <Avatar player={racer} />
            <div class="room-member">
              <bdi class="truncate">{(room.members.find(({ id }) => id === racer.id) ?? racer).name}</bdi>
              <span class="small muted">
                {racer.void && `${t("Void")} · `}
                {racer.kind !== "person" && `${KIND_NAMES[racer.kind]} · `}
                {racer.absent ? t("No-show") : racer.status === "won" ? movesMade(racer) : outcomeOf(racer)}
              </span>
            </div>
            <div class="results-score numeric">
              <strong>{racer.status === "won" ? raceTime(racer.ms) : reachWords(racer)}</strong>
              <span class="small muted">
                {racer.status === "won" ? par && againstPar(racer.moves - par) : tieBreak(racer, losers)}
              </span>
            </div>
          </li>
        ))}
      </ol>
      {losers.length > 1 && losers[0]?.best_progress !== null && (
        <p class="small muted">
          {t("Places go by the furthest that each bar got, then by who got there first.")}
        </p>
      )}
      {par && (
        <p class="small muted">
          {rich(
            "Par is <link>{par} moves</link>: the solver’s short win. Draws, undos and the table’s moves all count.",
            {
              par,
              link: (text) => (
                <a href={`leaderboards?game=${game}&board=moves&deal=${deal}`} target="_blank" rel="noopener">
                  {text}
                </a>
              ),
            },
          )}
        </p>
      )}
    </>
  );
}

function tieBreak(racer: Standing, losers: readonly Standing[]): string | false {
  const { id, ms } = racer;
  const reach = reachOf(racer);
  const level = losers.filter((rival) => rival.id !== id && reachOf(rival) === reach);
  const close = level.some((rival) => raceTime(rival.ms) === raceTime(ms));
  return (
    reach > 0 && level.length > 0 && t("reached at {time}", { time: (close ? exactTime : raceTime)(ms) })
  );
}

/** Where a winner stands on the board that this race counts for. */
export function Best({ race, player }: { race: RaceView; player: string }) {
  const { game, difficulty } = race.settings;
  const sealed = race.origin === "sealed";
  const which = sealed ? { difficulty } : { deal: race.deal };
  // The result reaches the board a moment after the finish.
  const { data } = useApi(route("api/leaderboards/{game}", { game, ...which, size: 1, player }), {
    live: true,
  });
  if (data?.me?.kind !== "time") return null;
  const { rank, ms, race: best } = data.me;
  return (
    <p class={best === race.id ? "notice gold" : "notice"}>
      {best === race.id ? (
        <strong>{t("A personal best!")}</strong>
      ) : (
        t("Your best is {time}.", { time: raceTime(ms) })
      )}{" "}
      {rich(
        "That is <link>{rank} on {deals, select, easy {easy deals} medium {medium deals} hard {hard deals} other {this deal}}</link>.",
        {
          rank: rankAmong(rank, data.total),
          deals: sealed ? difficulty : "one",
          link: (text) => (
            <a
              href={`leaderboards?game=${game}&${sealed ? `difficulty=${difficulty}` : `deal=${race.deal}`}`}
              target="_blank"
              rel="noopener"
            >
              {text}
            </a>
          ),
        },
      )}
    </p>
  );
}

/** `promised` is the commitment that this page saw first, which is the one worth checking. */
export function Deal({
  race: { deal, salt, settings },
  promised,
}: {
  race: RaceView;
  promised: string | null;
}) {
  if (deal === null)
    return <p class="small muted">{t("The deal stays sealed while anyone can still play it.")}</p>;
  return (
    <div class="results-deal stack small">
      <p>
        {rich("Deal <link>{deal}</link>", {
          deal,
          link: (text) => <a href={`leaderboards?game=${settings.game}&deal=${deal}`}>{text}</a>,
        })}
      </p>
      {promised && salt !== null && commitmentTo(deal, salt) === promised && (
        <details>
          <summary>
            <Icon name="check" /> {t("Matches the seal made before the start")}
          </summary>
          <p class="muted">
            {rich(
              "Your browser checked that the SHA-256 of <code>{sealed}</code> is <code>{promised}</code>.",
              { sealed: `${deal}:${salt}`, promised },
            )}
          </p>
        </details>
      )}
      {promised && commitmentTo(deal, salt ?? "") !== promised && (
        <p class="notice danger">
          {t("This deal does not match the seal that the server gave before the start.")}
        </p>
      )}
    </div>
  );
}

/** What the server must have promised for this deal. `crypto.subtle` would be missing on plain http. */
export const commitmentTo = (deal: string, salt: string): string =>
  bytesToHex(sha256(utf8ToBytes(`${deal}:${salt}`)));
