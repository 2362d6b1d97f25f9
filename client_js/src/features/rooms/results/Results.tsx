import "./results.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { list, t } from "../../../i18n";
import type { Bracket, RaceView, RoomView, RoundPage, Settings, Standing } from "../../../protocol";
import { route, useApi } from "../../../session/api";
import type { Subscription } from "../../../session/subscription";
import { Slot } from "../../../ui/feature";
import { Page } from "../../../ui/Page";
import { ghostOf, withQuery } from "../../../ui/router";
import { GAME_NAMES } from "../../../ui/words";
import { TryAgain } from "../../games/TryAgain";
import { ChallengeButton, SendLink } from "../challenge/Challenge";
import { Chat } from "../room/Chat";
import { championOf, GuestName, JoinIn, Leave, MatchScore, Members } from "../room/Members";
import { hasLaterRivals, isAttempt, nextPageOf, raceTitle } from "../room/words";
import { Best } from "./Best";
import { attemptHeadlineOf, headlineOf } from "./headline";
import { Podium } from "./Podium";
import { RaceDetails } from "./RaceDetails";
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
  const race = {
    ...given.race,
    racers: racers.map((racer) => (room.occasion.kind === "round" ? asPlayer(racer) : racer)),
  };
  const props = { ...given, race };
  const { occasion } = room;
  const seat = subscription.seat.value;
  const me = race.racers[seat];
  const round = useApi(
    occasion.kind === "round" ? route("api/rounds/{round}", { round: occasion.round }) : null,
    { live: true },
  ).data;
  // The table has gone, and the focus with it. From here a screen reader reads the result.
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), [race.id]);
  const opened = useOpenedDeal(room, race, round, bracket);
  const [headline, detail] =
    me && hasLaterRivals(room) ? attemptHeadlineOf(race.racers, me) : headlineOf(race.racers, me);
  // The daily deal and a club's round add their own Share, which tells of everyone who has played.
  const isShared = occasion.kind === "daily" || (occasion.kind === "round" && occasion.club);
  const hasScore = !nextPageOf(room) && (room.members.length > 1 || room.settings.first_to !== null);
  const hasChat = !isAttempt(room) && (room.members.length > 1 || subscription.chat.value.length > 0 || !me);
  return (
    <Page title={t("Results")}>
      <div class={hasScore || hasChat ? "columns" : "results-alone"}>
        <div class="stack">
          <section class="results-hero panel felt stack">
            <header>
              <p class="eyebrow">
                {round?.club_name ?? raceTitle(room, race)} · {GAME_NAMES[race.settings.game]}
              </p>
              <h1 class="headline" ref={heading} tabIndex={-1}>
                {matchHeadline(room, me?.id) ?? headline}
              </h1>
              <p class="small">{detail}</p>
            </header>
            <Podium room={room} race={race} mine={seat} />
            <div class="results-next">
              {me && <Best room={room} race={race} racer={me} />}
              <Next {...props} />
              {!isShared && !unsentChallenge(room) && <ShareRace race={race} />}
              <Slot name="results" subscription={subscription} room={room} race={race} />
            </div>
            <More {...props} isOpen={!!(race.cards || opened)} />
          </section>
          {race.settings.live_chosen && (
            <p class="notice">
              {t("Spectators saw the cards live, so these times do not count on the leaderboards.")}
            </p>
          )}
          {race.mistimed && (
            <p class="notice">
              {t("The server’s clock went wrong, so these times do not count on the leaderboards.")}
            </p>
          )}
          <RaceDetails race={{ ...race, ...opened }} seat={seat} promised={subscription.commitment} />
          {subscription.me.value && <GuestName />}
          <Slot name="afterResults" subscription={subscription} race={race} />
        </div>
        <div class="stack">
          {hasScore && <Score subscription={subscription} room={room} />}
          {hasChat && (
            <section class="panel">
              <Chat subscription={subscription} />
            </section>
          )}
        </div>
      </div>
    </Page>
  );
}

/** A round's ghosts are its other players' own attempts, so its results show those players. */
const asPlayer = (racer: Standing): Standing =>
  racer.kind === "ghost" ? { ...racer, id: racer.id.replace("ghost:", ""), kind: "person" } : racer;

function Score({ subscription, room }: { subscription: Subscription; room: RoomView }) {
  return (
    <section class="panel stack">
      <header class="row spread">
        <h2>{t("Score so far")}</h2>
        <Leave subscription={subscription} />
      </header>
      <MatchScore room={room} />
      <Members subscription={subscription} room={room} />
      <p class="small muted">{t("A point for solving the deal, and one for each rival beaten.")}</p>
    </section>
  );
}

/**
 * A room never reveals a deal that other rooms share. Its replay does: at once to someone who has played a
 * round, and to everyone once a tournament's stage is over.
 */
function useOpenedDeal(
  { occasion }: RoomView,
  race: RaceView,
  round: RoundPage | undefined,
  bracket: Bracket | undefined,
): Pick<RaceView, "deal" | "salt"> | undefined {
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

/** The page to send to a friend, if this was the first game of a challenge. */
const unsentChallenge = ({ occasion }: RoomView): string | null =>
  occasion.kind === "round" && !occasion.club && !occasion.rival ? `round/${occasion.round}` : null;

function Next({ subscription, room, race, onRematch }: ResultsProps) {
  const [onward, path] = [nextPageOf(room), unsentChallenge(room)];
  const me = race.racers[subscription.seat.value];
  if (path && me) {
    const played = { path, ms: me.status === "won" ? me.ms : null };
    return <SendLink game={race.settings.game} played={played} />;
  }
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
  const isSame = !rulesChanged(race.settings, room.settings);
  return (
    <>
      <button type="button" class="button gold large" onClick={() => onRematch(isSame)}>
        {isSame ? nextWords(room) : t("See what changed")}
      </button>
      <p class="small" role="status">
        {readyMembers.length > 0 &&
          t("Ready for another: {names}", { names: list(readyMembers.map(({ name }) => name)) })}
      </p>
    </>
  );
}

/** The quiet actions. Replays open beside the room, so that nobody drops out of it to look at one. */
function More({ subscription, room, race, onRematch, onPlayOn, isOpen }: ResultsProps & { isOpen: boolean }) {
  const seat = subscription.seat.value;
  const me = race.racers[seat];
  const onward = nextPageOf(room);
  const unsolved = me && me.status !== "won";
  return (
    <div class="results-more row">
      {unsolved && race.cards && <TryAgain onClick={onPlayOn} />}
      {me?.status === "won" && race.cards && (
        <ChallengeButton
          game={race.settings.game}
          played={{ path: ghostOf({ race: race.id, seat }), ms: me.ms }}
        />
      )}
      {isOpen && (
        <a
          class="button"
          href={withQuery(`race/${race.id}`, { seat: unsolved ? seat : null })}
          target="_blank"
          rel="noopener"
        >
          {unsolved ? t("Review my game") : t("Replay")}
        </a>
      )}
      {subscription.me.value && !onward && (
        <button type="button" class="button" onClick={() => onRematch(false)}>
          {subscription.hosting.value ? t("Change the game") : t("To the lobby")}
        </button>
      )}
      {unsolved && race.cards && (
        <p class="muted">
          {t("Press “Try again” to keep playing these cards as practice. Your result will not change.")}
        </p>
      )}
    </div>
  );
}
