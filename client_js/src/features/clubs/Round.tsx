import "../../ui/styles/lists.css";
import "./clubs.css";
import type { ComponentChildren, RenderableProps } from "preact";
import { andList, t } from "../../i18n";
import { DAY_MS, moment } from "../../i18n/dates";
import type { ClubPage, RoundPage, RoundStanding } from "../../protocol";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { ActionButton } from "../../ui/ActionButton";
import { Avatar } from "../../ui/Avatar";
import { Facts } from "../../ui/lists";
import { needName } from "../../ui/NamePrompt";
import { Page } from "../../ui/Page";
import { navigate } from "../../ui/router";
import { ShareButton } from "../../ui/sharing";
import { GAME_NAMES, moveCount, raceTime, rankAmong, reachWords } from "../../ui/words";
import { enterRoom } from "../rooms/room/enter";
import { isGone, REFRESH, Unavailable } from "./ClubFrame";
import { Badges, holders, namesOf, usualOf, Winners } from "./honours";
import { Reactions, useReactions } from "./Reactions";
import { ShareRound } from "./Share";

export function Round({ id }: { id: string }) {
  const { data: round, error } = useApi(route("api/rounds/{round}", { round: id }), REFRESH);
  if (round?.id !== id || isGone(error)) return <Unavailable error={error} />;
  const title = round.sender
    ? t("A round from {name}", { name: round.sender.name })
    : (round.club_name ?? "");
  return (
    <Page title={title}>
      <header>
        <p class="eyebrow">{t("Opened {when}", { when: moment(round.opened) })}</p>
        <h1>
          {round.club ? (
            <a class="plain" href={`c/${round.club}`}>
              <bdi>{title}</bdi>
            </a>
          ) : (
            title
          )}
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
  const rival =
    round.sender && ownStanding(round) && round.standings.find((each) => each !== ownStanding(round));
  return (
    <section class="round-card felt stack">
      <p class="eyebrow">
        {GAME_NAMES[round.settings.game]} · {t("Closed")}
      </p>
      <h2>{verdict(round)}</h2>
      <Winners round={round} />
      {rival && <HeadToHead round={round} rival={rival} />}
      <div class="row">
        {rival && (
          <SendRound class="gold" game={round.settings.game} friend={rival.player}>
            {t("Play another")}
          </SendRound>
        )}
        {round.race && (
          <a class={rival ? "button" : "button gold"} href={`race/${round.race}`}>
            {t("Watch it as one race")}
          </a>
        )}
        {round.club && round.race && <ShareRound round={round} />}
        {round.club && (
          <a class="button quiet" href={`c/${round.club}`}>
            {t("Standings")}
          </a>
        )}
      </div>
    </section>
  );
}

function verdict(round: RoundPage): string {
  const [first, level] = round.standings.filter(({ place }) => place === 1);
  if (!first) return t("Nobody played");
  if (!round.club && round.standings.length < 2) return t("Unanswered");
  const winners = new Set([...holders(round, "fastest"), ...holders(round, "against_usual")]);
  if (winners.size > 1) return t("{names} win", { names: namesOf([...winners]) });
  if (level) return t("A dead heat");
  const mine = first.player === session.player.value?.id;
  if (first.status === "won") return mine ? t("You win!") : t("{name} wins", { name: first.name });
  return mine ? t("You got furthest") : t("{name} got furthest", { name: first.name });
}

function HeadToHead({ round, rival }: { round: RoundPage; rival: RoundStanding }) {
  const { data } = useApi(route("api/players/{player}", { player: session.player.value?.id ?? "" }));
  const record = data?.games[round.settings.game]?.head_to_head.find(({ player }) => player === rival.player);
  if (!record) return null;
  const { ahead, behind, name } = record;
  return <p>{t("Head to head: you {ahead}, {name} {behind}.", { ahead, name, behind })}</p>;
}

function Standings({ round }: { round: RoundPage }) {
  const absent = round.to_play.map(({ name }) => name);
  const reactions = useReactions(round.id);
  const mayReact = !!round.club || !!ownStanding(round);
  return (
    <section class="panel stack">
      <h2>{round.closed ? t("Results") : t("So far")}</h2>
      <table class="data ranking">
        <thead>
          <tr>
            <th class="ranking-rank">{t("Place")}</th>
            <th>{t("Player")}</th>
            <th class="numeric">{t("Result")}</th>
          </tr>
        </thead>
        <tbody>
          {round.standings.map((standing) => (
            <Row key={standing.player} standing={standing} round={round}>
              {!!standing.place && (
                <Reactions round={round.id} standing={standing} fetched={reactions} mayReact={mayReact} />
              )}
            </Row>
          ))}
        </tbody>
      </table>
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
      <td class="ranking-rank">{place && <span data-rank={place}>{place}</span>}</td>
      <td class="fill">
        <div class="club-player">
          <Avatar player={{ id: standing.player }} />
          <div>
            <p class="plain truncate">
              <bdi>{name}</bdi>
            </p>
            <Facts
              parts={[
                round.club &&
                  !!place &&
                  t("{points, plural, one {# point} other {# points}}", { points: points ?? 0 }),
                !!place && status !== "won" && t("Not solved"),
                usualOf(standing),
                !!moves && moveCount(moves),
              ]}
            />
            <Badges standing={standing} />
            {standing.mistimed && <p class="detail">{t("Not timed: the server’s clock went wrong")}</p>}
            {children}
          </div>
        </div>
      </td>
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

export const ownStanding = (round: RoundPage): RoundStanding | undefined =>
  round.standings.find(({ player }) => player === session.player.value?.id);

export const scoreOf = ({ status, ms, best, best_progress, mistimed }: RoundStanding): string =>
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
    <section class="round-card felt stack">
      <p class="eyebrow">{name || GAME_NAMES[club.game]}</p>
      <h2>{last ? verdict(last) : t("No round is open")}</h2>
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
  const play = async () => {
    if (await needName()) enterRoom(await session.request("attempt", { round: round.id }));
  };
  return (
    <section class="round-card felt stack">
      <p class="eyebrow">
        {lead || GAME_NAMES[round.settings.game]} · {deadline(round)}
      </p>
      <h2>{headline(round, own)}</h2>
      <p class="small">{advice(round, own)}</p>
      {!brief && <Winners round={round} />}
      <div class="row">
        {round.may_play && (
          <ActionButton class={secondary ? "" : "gold large"} run={play}>
            {own ? t("Resume") : t("Play this round")}
          </ActionButton>
        )}
        {brief && !!own?.place && (
          <a class={secondary ? "button" : "button gold"} href={`round/${round.id}`}>
            {t("Results and replays")}
          </a>
        )}
        {!brief && own && <ReviewLink own={own} />}
        {!round.may_play &&
          own &&
          (round.club ? (
            !lead && <ShareRound round={round} class={brief ? "button" : "button gold"} />
          ) : (
            <Nudge round={round} own={own} />
          ))}
      </div>
      {round.club && (
        <p class="small">
          {brief &&
            played.length > 0 &&
            t("Played: {names}.", {
              names: someOf(played.map((each) => `${each.name} (${scoreOf(each)})`)),
            })}{" "}
          {round.to_play.length > 0 &&
            t("Still to play: {names}.", { names: someOf(round.to_play.map(({ name }) => name)) })}
        </p>
      )}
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
    <div class="club-finish row">
      <p>{standingOf(round, own.place, own)}</p>
      <Badges standing={own} />
      <ShareRound round={round} />
    </div>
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
  if (!round.may_play)
    return round.now < round.closes ? t("Not your turn yet") : t("The deadline has passed");
  if (round.sender && round.standings.length) return t("Your turn");
  return round.closes - round.opened <= LONGEST_DAY_MS ? t("Today’s round") : t("A round to play");
}

function standingOf(round: RoundPage, place: number, own: RoundStanding): string {
  const rank = rankAmong(place, round.standings.filter((each) => each.place).length);
  const where = round.closed ? t("You came {rank}", { rank }) : t("You are {rank} so far", { rank });
  return [where, usualOf(own)].filter(Boolean).join(" · ");
}

function advice(round: RoundPage, own: RoundStanding | undefined): string {
  if (own?.status === "racing") return t("Your cards are as you left them.");
  if (own?.place && round.club) return standingOf(round, own.place, own);
  if (own) return t("Now it is your friend’s turn. Send them the link, and you will both get the result.");
  if (!round.may_play) return t("Someone else has a game to finish first.");
  return t(
    "You have one attempt, of up to {minutes, plural, one {# minute} other {# minutes}}. The clock keeps running if you leave.",
    { minutes: Math.ceil(round.settings.time_limit / 60) },
  );
}

function someOf(names: string[]): string {
  const more = names.length - NAMED;
  return andList(more > 0 ? [...names.slice(0, NAMED), t("{more} more", { more })] : names);
}

function Nudge({ round, own }: { round: RoundPage; own: RoundStanding }) {
  const text = t("I got {score} at {game}. Your turn!", {
    score: scoreOf(own),
    game: GAME_NAMES[round.settings.game],
  });
  return (
    <ShareButton text={text} path={`round/${round.id}`} class="button gold large">
      {t("Send it")}
    </ShareButton>
  );
}

interface SendRoundProps {
  game: GameId;
  friend?: string;
  class?: string;
  children: string;
}

export function SendRound({ game, friend, class: className, children }: SendRoundProps) {
  const send = async () => {
    if (!(await needName())) return;
    const { round } = await session.request("send_round", { friend: friend ?? null, settings: { game } });
    navigate(`round/${round}`);
  };
  return (
    <ActionButton class={className} run={send}>
      {children}
    </ActionButton>
  );
}

export function SendToPlayer({ player, game }: { player: string; game: GameId }) {
  return (
    <div class="row">
      <SendRound game={game} friend={player}>
        {t("Send them a round")}
      </SendRound>
    </div>
  );
}
