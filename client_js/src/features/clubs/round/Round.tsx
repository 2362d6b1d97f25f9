import "../../../ui/styles/lists.css";
import "../clubs.css";
import { andList, t } from "../../../i18n";
import { moment } from "../../../i18n/dates";
import type { RoundPage, RoundStanding } from "../../../protocol";
import { session } from "../../../session";
import { route, useApi } from "../../../session/api";
import { Details } from "../../../ui/Details";
import { Page } from "../../../ui/Page";
import { GAME_NAMES, moveCount } from "../../../ui/words";
import { isGone, REFRESH, Unavailable } from "../Unavailable";
import { ownStanding, RoundCard, scoreOf } from "./RoundCard";
import { SendRound } from "./SendRound";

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
