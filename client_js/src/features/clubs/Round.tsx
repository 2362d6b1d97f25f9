import "../../ui/styles/lists.css";
import "./clubs.css";
import type { ComponentChildren, RenderableProps } from "preact";
import { andList, t } from "../../i18n";
import { DAY_MS, moment } from "../../i18n/dates";
import type { ClubPage, RoundPage, RoundStanding } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { ActionButton } from "../../ui/ActionButton";
import { Facts } from "../../ui/lists";
import { Page } from "../../ui/Page";
import { PlaceCell, PlayerCell, RankingTable } from "../../ui/RankingTable";
import { GAME_NAMES, moveCount, placeAmong, pointCount, raceTime, reachWords } from "../../ui/words";
import { FirstGame } from "../guide/FirstGame";
import { ChallengeRound, playRound } from "../rooms/challenge/cards";
import { isGone, REFRESH, Unavailable } from "./ClubFrame";
import { Badges, holders, namesOf, usualOf, Winners } from "./honours";
import { Reactions, useReactions } from "./Reactions";
import { ShareRound } from "./Share";

export function Round({ id }: { id: string }) {
  const { data: round, error } = useApi(route("api/rounds/{round}", { round: id }), REFRESH);
  if (round?.id !== id || isGone(error)) return <Unavailable error={error} />;
  if (!round.club) {
    return (
      <Page title={t("A challenge")}>
        <ChallengeRound round={round} />
        {round.standings.length > 1 && <Standings round={round} />}
      </Page>
    );
  }
  return (
    <Page title={round.club_name ?? ""}>
      <header>
        <p class="eyebrow">{t("Opened {when}", { when: moment(round.opened) })}</p>
        <h1>
          <a href={`c/${round.club}`}>
            <bdi>{round.club_name}</bdi>
          </a>
        </h1>
      </header>
      <div class="columns">
        {round.closed ? <Outcome round={round} /> : <RoundCard round={round} />}
        {round.standings.length > 0 && <Standings round={round} />}
      </div>
    </Page>
  );
}

function Outcome({ round }: { round: RoundPage }) {
  return (
    <section class="round-card panel felt stack">
      <p class="eyebrow">
        {GAME_NAMES[round.settings.game]} · {t("Closed")}
      </p>
      <h2 class="headline">{verdict(round)}</h2>
      <Winners round={round} />
      <div class="row">
        {round.race && (
          <>
            <a class="button gold" href={`race/${round.race}?play`}>
              {t("Watch it as one race")}
            </a>
            <ShareRound round={round} />
          </>
        )}
        <a class="button quiet" href={`c/${round.club}`}>
          {t("Standings")}
        </a>
      </div>
    </section>
  );
}

function verdict(round: RoundPage): string {
  const [first, level] = round.standings.filter(({ place }) => place === 1);
  if (!first) return t("Nobody played");
  const winners = new Set([...holders(round, "fastest"), ...holders(round, "against_usual")]);
  if (winners.size > 1) return t("{names} win", { names: namesOf([...winners]) });
  if (level) return t("A tie");
  const mine = first.player === session.player.value?.id;
  if (first.status === "won") return mine ? t("You win!") : t("{name} wins", { name: first.name });
  return mine ? t("You got furthest") : t("{name} got furthest", { name: first.name });
}

function Standings({ round }: { round: RoundPage }) {
  const absent = round.to_play.map(({ name }) => name);
  const reactions = useReactions(round.id);
  const mayReact = !!round.club || !!ownStanding(round);
  return (
    <section class="panel stack">
      <h2>{round.closed ? t("Results") : t("So far")}</h2>
      <RankingTable score={t("Result")}>
        {round.standings.map((standing) => (
          <Row key={standing.player} standing={standing} round={round}>
            {!!standing.place && (
              <Reactions round={round.id} standing={standing} fetched={reactions} mayReact={mayReact} />
            )}
          </Row>
        ))}
      </RankingTable>
      {round.standings.some(({ race }) => race) && (
        <p class="small muted">{t("Tap a result to watch that game.")}</p>
      )}
      {round.closed && absent.length > 0 && (
        <p class="small muted">{t("Did not play: {names}", { names: andList(absent) })}</p>
      )}
    </section>
  );
}

function Row({ standing, round, children }: RenderableProps<{ standing: RoundStanding; round: RoundPage }>) {
  const { name, place, points, status, race, moves } = standing;
  return (
    <tr class={standing === ownStanding(round) ? "mine" : undefined}>
      <PlaceCell place={place} />
      <PlayerCell player={{ id: standing.player, name }}>
        <Facts
          parts={[
            round.club && !!place && pointCount(points ?? 0),
            !!place && status !== "won" && t("Not solved"),
            usualOf(standing),
            !!moves && moveCount(moves),
          ]}
        />
        <Badges standing={standing} />
        {standing.mistimed && <p class="detail">{t("Not timed: the server’s clock went wrong")}</p>}
        {children}
      </PlayerCell>
      <td class="numeric score">
        {!place ? (
          t("Playing")
        ) : race ? (
          <a href={`race/${race}?seat=0`}>{scoreOf(standing)}</a>
        ) : (
          scoreOf(standing)
        )}
      </td>
    </tr>
  );
}

const NAMED = 6;

const ownStanding = (round: RoundPage): RoundStanding | undefined =>
  round.standings.find(({ player }) => player === session.player.value?.id);

const scoreOf = ({ status, ms, best, best_progress, mistimed }: RoundStanding): string =>
  status === "won" && !mistimed ? raceTime(ms ?? 0) : reachWords({ best: best ?? 0, best_progress });

/** A club's open rounds, or else its last result and when the next opens. `named` adds the club's name. */
export function CurrentRounds({ club, named }: { club: ClubPage; named?: boolean }) {
  const name = named && (
    <a href={`c/${club.id}`}>
      <bdi>{club.name}</bdi>
    </a>
  );
  if (club.open.length) {
    const main = club.open.find(({ may_play }) => may_play) ?? club.open[0];
    return (
      <>
        {club.open.map((round) => (
          <RoundCard key={round.id} round={round} brief lead={name} secondary={round !== main} />
        ))}
      </>
    );
  }
  const { last, next_round } = club;
  return (
    <section class="round-card panel felt stack">
      <p class="eyebrow">{name || GAME_NAMES[club.game]}</p>
      <h2 class="headline">{last ? verdict(last) : t("No round is open")}</h2>
      {last && <Winners round={last} />}
      <p class="small">
        {last && <a href={`round/${last.id}`}>{t("Results and replays")}</a>}
        {last && " · "}
        {next_round
          ? t("The next round opens on {when}.", { when: moment(next_round) })
          : t("An organiser opens the next round.")}
      </p>
    </section>
  );
}

interface RoundCardProps {
  round: RoundPage;
  /** A brief card says who has played, and leads to the round's own page. */
  brief?: boolean;
  /** Shown in place of the game's name. */
  lead?: ComponentChildren;
  /** Another round has the page's main action. */
  secondary?: boolean;
}

/** A round that is open, and what the viewer can do about it. */
function RoundCard({ round, brief, lead, secondary }: RoundCardProps) {
  const own = ownStanding(round);
  const played = round.standings.filter(({ place }) => place);
  return (
    <section class="round-card panel felt stack">
      <p class="eyebrow">
        {lead || GAME_NAMES[round.settings.game]} · {deadline(round)}
      </p>
      <h2 class="headline">{headline(round, own)}</h2>
      <p class="small">{advice(round, own)}</p>
      {!brief && <Winners round={round} />}
      {round.may_play && !own && !lead && !secondary && <FirstGame game={round.settings.game} />}
      <div class="row">
        {round.may_play && (
          <ActionButton class={secondary ? "" : "gold large"} run={() => playRound(round.id)}>
            {own ? t("Resume") : t("Play this round")}
          </ActionButton>
        )}
        {brief && !!own?.place && (
          <a class={secondary ? "button" : "button gold"} href={`round/${round.id}`}>
            {t("Results and replays")}
          </a>
        )}
        {!brief && own && <ReviewLink own={own} />}
        {!round.may_play && own && !lead && (
          <ShareRound round={round} class={brief ? "button" : "button gold"} />
        )}
      </div>
      <p class="small">
        {brief &&
          played.length > 0 &&
          t("Played: {names}.", {
            names: someOf(played.map((each) => `${each.name} (${scoreOf(each)})`)),
          })}{" "}
        {round.to_play.length > 0 &&
          t("Still to play: {names}.", { names: someOf(round.to_play.map(({ name }) => name)) })}
      </p>
    </section>
  );
}

function ReviewLink({ own: { race, status } }: { own: RoundStanding }) {
  if (!race) return null;
  return (
    <a class="button" href={status === "won" ? `race/${race}/time?seat=0` : `race/${race}?seat=0`}>
      {status === "won" ? t("Where the time went") : t("Review my game")}
    </a>
  );
}

/** On the finish screen of an attempt at a club's round: its place, and what it has earned. */
export function Finish({ id }: { id: string }) {
  const { data: round } = useApi(route("api/rounds/{round}", { round: id }), REFRESH);
  const own = round && ownStanding(round);
  if (!round?.club || !own?.place) return null;
  return (
    <>
      <div class="club-finish row">
        <p>{standingOf(round, own.place, own)}</p>
        <Badges standing={own} />
      </div>
      <ShareRound round={round} />
    </>
  );
}

/** The coming midnight is named as such, since its date is tomorrow's. */
const deadline = ({ now, closes }: RoundPage): string =>
  new Date(now).setHours(24, 0, 0, 0) === closes
    ? t("Until midnight")
    : t("Until {when}", { when: moment(closes) });

const LONGEST_DAY_MS = 1.5 * DAY_MS;

function headline(round: RoundPage, own: RoundStanding | undefined): string {
  if (own?.status === "racing") return t("Your clock is running");
  if (own) {
    if (own.status !== "won") return t("You reached {score}", { score: scoreOf(own) });
    return own.mistimed ? t("Solved!") : t("Solved in {time}", { time: scoreOf(own) });
  }
  if (!round.may_play) return t("The deadline has passed");
  return round.closes - round.opened <= LONGEST_DAY_MS ? t("Today’s round") : t("A round to play");
}

function standingOf(round: RoundPage, place: number, own: RoundStanding): string {
  const places = round.standings.flatMap((each) => each.place ?? []);
  const rank = placeAmong(place, places) ?? "";
  const where = round.closed ? t("You came {rank}", { rank }) : t("You are {rank} so far", { rank });
  return [rank ? where : t("Nobody else has played"), usualOf(own)].filter(Boolean).join(" · ");
}

function advice(round: RoundPage, own: RoundStanding | undefined): string {
  if (own?.status === "racing") return t("Your cards are as you left them.");
  if (own?.place) return standingOf(round, own.place, own);
  if (!round.may_play) return t("Someone else has a game to finish first.");
  return t(
    "You have one try, of up to {minutes, plural, one {# minute} other {# minutes}}. The clock keeps running if you leave.",
    { minutes: Math.ceil(round.settings.time_limit / 60) },
  );
}

function someOf(names: string[]): string {
  const more = names.length - NAMED;
  return andList(more > 0 ? [...names.slice(0, NAMED), t("{more} more", { more })] : names);
}
