import "../../ui/styles/lists.css";
import "./clubs.css";
import { andList, t } from "../../i18n";
import { moment } from "../../i18n/dates";
import type { RoundPage, RoundStanding } from "../../protocol";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { ActionButton } from "../../ui/ActionButton";
import { Details } from "../../ui/lists";
import { needName } from "../../ui/NamePrompt";
import { Page } from "../../ui/Page";
import { navigate } from "../../ui/router";
import { ShareButton } from "../../ui/sharing";
import { cardsOfDeck, GAME_NAMES, moveCount, ordinal, raceTime } from "../../ui/words";
import { enterRoom } from "../rooms/room/enter";
import { isGone, REFRESH, Unavailable } from "./ClubFrame";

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
      <h2>{verdict(round.standings.filter(({ place }) => place === 1))}</h2>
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
        {round.club && (
          <a class="button" href={`c/${round.club}`}>
            {t("The table")}
          </a>
        )}
      </div>
    </section>
  );
}

function verdict(firsts: RoundStanding[]): string {
  const [first, level] = firsts;
  if (!first) return t("Nobody played");
  if (level) return t("A dead heat");
  const mine = first.player === session.player.value?.id;
  if (first.status === "won") return mine ? t("You win!") : t("{name} wins", { name: first.name });
  return mine ? t("You got furthest") : t("{name} got furthest", { name: first.name });
}

function HeadToHead({ round, rival }: { round: RoundPage; rival: RoundStanding }) {
  const { data } = useApi(route("api/players/{player}", { player: session.player.value?.id ?? "" }));
  const record = data?.games[round.settings.game]?.rivals.find(({ player }) => player === rival.player);
  if (!record) return null;
  const { ahead, behind, name } = record;
  return <p>{t("Head to head: you {ahead}, {name} {behind}.", { ahead, name, behind })}</p>;
}

function Standings({ round }: { round: RoundPage }) {
  const absent = round.to_play.map(({ name }) => name);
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
            <Row key={standing.player} standing={standing} round={round} />
          ))}
        </tbody>
      </table>
      {round.closed && absent.length > 0 && (
        <p class="small muted">{t("Did not play: {names}", { names: andList(absent) })}</p>
      )}
    </section>
  );
}

function Row({ standing, round }: { standing: RoundStanding; round: RoundPage }) {
  const { name, place, points, status, race, moves } = standing;
  return (
    <tr class={standing === ownStanding(round) ? "mine" : undefined}>
      <td class="ranking-rank">{place && <span data-rank={place}>{place}</span>}</td>
      <td class="fill">
        <p class="plain truncate">
          <bdi>{name}</bdi>
        </p>
        <Details
          parts={[
            round.club &&
              !!place &&
              t("{points, plural, one {# point} other {# points}}", { points: points ?? 0 }),
            !!place && status !== "won" && t("Did not finish"),
            !!moves && moveCount(moves),
          ]}
        />
        {standing.mistimed && <p class="detail">{t("Not timed: the server’s clock went wrong")}</p>}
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

export const scoreOf = ({ status, ms, best, mistimed }: RoundStanding): string =>
  status === "won" && !mistimed ? raceTime(ms ?? 0) : cardsOfDeck(best ?? 0);

/** A round that is open, and what the viewer can do about it. A `brief` one leads to the round's own page. */
export function RoundCard({ round, brief }: { round: RoundPage; brief?: boolean }) {
  const own = ownStanding(round);
  const play = async () => {
    if (await needName()) enterRoom(await session.request("attempt", { round: round.id }));
  };
  return (
    <section class="round-card felt stack">
      <p class="eyebrow">
        {GAME_NAMES[round.settings.game]} · {t("Until {when}", { when: moment(round.closes) })}
      </p>
      <h2>{headline(round, own)}</h2>
      <p>{advice(round, own)}</p>
      <div class="row">
        {round.may_play && (
          <ActionButton class="gold large" run={play}>
            {own ? t("Resume") : t("Play this round")}
          </ActionButton>
        )}
        {!round.may_play && own && <Nudge round={round} own={own} />}
        {brief && round.standings.length > 0 && (
          <a class="button" href={`round/${round.id}`}>
            {t("So far")}
          </a>
        )}
      </div>
      {round.club && round.to_play.length > 0 && <p class="small">{stillToPlay(round)}</p>}
    </section>
  );
}

function headline(round: RoundPage, own: RoundStanding | undefined): string {
  if (own?.status === "racing") return t("Your clock is running");
  if (own)
    return own.status === "won" && !own.mistimed ? t("Won in {time}", { time: scoreOf(own) }) : scoreOf(own);
  if (round.may_play) return round.sender && round.standings.length ? t("Your turn") : t("One deal, one try");
  return round.now < round.closes ? t("Not your turn yet") : t("The deadline has passed");
}

function advice(round: RoundPage, own: RoundStanding | undefined): string {
  if (own?.status === "racing") return t("Your cards are as you left them.");
  if (own?.place && round.club) {
    return t("You are {place} so far. The replay opens once everyone has played, or at the deadline.", {
      place: ordinal(own.place),
    });
  }
  if (own) return t("Now it is your friend’s turn. Send them the link, and you will both get the result.");
  if (!round.may_play) return t("Someone else has a game to finish first.");
  return t(
    "{ghosts, plural, =0 {You go first.} other {Whoever has played runs beside you as a ghost.}} You have {minutes, plural, one {# minute} other {# minutes}}, and the clock keeps running if you leave.",
    {
      ghosts: round.standings.filter(({ place }) => place).length,
      minutes: Math.ceil(round.settings.time_limit / 60),
    },
  );
}

function stillToPlay({ to_play }: RoundPage): string {
  const names = to_play.slice(0, NAMED).map(({ name }) => name);
  const more = to_play.length - NAMED;
  return t("Still to play: {names}", {
    names: andList(more > 0 ? [...names, t("{more} more", { more })] : names),
  });
}

function Nudge({ round, own }: { round: RoundPage; own: RoundStanding }) {
  const text = t("I got {score} at {game}. Your turn!", {
    score: scoreOf(own),
    game: GAME_NAMES[round.settings.game],
  });
  return (
    <ShareButton text={text} path={`round/${round.id}`} class={round.club ? "button" : "button gold large"}>
      {round.club ? t("Tell the others") : t("Send it")}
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
