import "../../ui/styles/lists.css";
import "./player.css";
import type { ComponentChildren } from "preact";
import { locale, rich, richList, t } from "../../i18n";
import type { CareerView, PastRace, PlayerPage } from "../../protocol";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { Empty } from "../../table/Empty";
import { Avatar } from "../../ui/Avatar";
import { Details, Select } from "../../ui/controls";
import { FetchResult, Pager, RacerName } from "../../ui/lists";
import { ErrorPage, Loading, Page } from "../../ui/Page";
import { PlaceCell } from "../../ui/RankingTable";
import { GAME_IDS, queryChoice, queryNumber, replayOf, setQuery } from "../../ui/router";
import { usualGame } from "../../ui/usualGame";
import { DIFFICULTY_NAMES, GAME_NAMES, ordinal, raceDate, raceTime, resultOf } from "../../ui/words";
import { ChallengeButton } from "../rooms/challenge/Challenge";
import { Rating, SolveTimes } from "./charts";
import { Rivals } from "./Rivals";

export function Player({ player }: { player: string }) {
  const { data, error } = useApi(route("api/players/{player}", { player }), { live: true });
  if (error && (!data || error.status === 404)) {
    return (
      <ErrorPage title={error.status === 404 ? t("No such player") : t("This page did not load")}>
        {error.message}
      </ErrorPage>
    );
  }
  return (
    <Page title={data?.name}>
      {data ? <Figures profile={data} mine={player === session.player.value?.id} /> : <Loading />}
      {data && <History player={player} />}
    </Page>
  );
}

function Figures({
  profile: { id, name, bot, games, head_to_head },
  mine,
}: {
  profile: PlayerPage;
  mine: boolean;
}) {
  const countOf = (game: GameId) => games[game]?.played ?? 0;
  const played = GAME_IDS.filter((id) => id in games).sort((a, b) => countOf(b) - countOf(a));
  const game = queryChoice("game", played);
  const career = games[game];
  return (
    <>
      <header class="career-head">
        <h1>
          <Avatar player={{ id, name, kind: bot ? "bot" : "person" }} />
          <bdi>{name}</bdi> {bot && <span class="badge">{t("Bot")}</span>}
          {mine && <span class="badge accent">{t("You")}</span>}
        </h1>
        {!mine && !bot && <ChallengeButton class="primary" game={game ?? usualGame()} friend={id} />}
      </header>
      {played.length > 1 ? (
        <div class="career-game">
          <Select
            label={t("Game")}
            value={game}
            options={played.map((id) => [id, GAME_NAMES[id]] as const)}
            onChange={(game) => setQuery({ game })}
          />
        </div>
      ) : (
        career && <h2>{GAME_NAMES[game]}</h2>
      )}
      {career && (
        <>
          <Totals career={career} />
          <Details label={t("Times and skill rating")}>
            <div class="columns">
              <SolveTimes player={id} game={game} />
              {career.rating && <Rating rating={career.rating} chart={career.chart} />}
            </div>
          </Details>
          <Rivals name={name} rivals={head_to_head} />
        </>
      )}
      {bot && <p class="muted">{t("Bots are not on the leaderboards.")}</p>}
    </>
  );
}

function Totals({ career }: { career: CareerView }) {
  const { played, solved, solved_streak, longest_solved_streak, best_ms, recent_ms, best } = career;
  return (
    <dl class="career-totals panel felt">
      <Total label={t("Solved")} note={t("of {played, number} played", { played })}>
        {solved.toLocaleString(locale)}
      </Total>
      <Total label={t("Solved in a row")} note={t("Longest {streak}", { streak: longest_solved_streak })}>
        {solved_streak}
      </Total>
      <Total
        label={t("Best time")}
        note={best?.ms === best_ms ? t("{place} of all time", { place: ordinal(best.rank) }) : ""}
      >
        {best_ms === null ? "–" : raceTime(best_ms)}
      </Total>
      <Total label={t("Recent time")} note={recent_ms === null ? "" : t("Typical of the latest games")}>
        {recent_ms === null ? "–" : raceTime(recent_ms)}
      </Total>
    </dl>
  );
}

function Total({ label, note, children }: { label: string; note: string; children: ComponentChildren }) {
  return (
    <div>
      <dt class="eyebrow">{label}</dt>
      <dd>
        <strong class="headline">{children}</strong> <span class="small">{note}</span>
      </dd>
    </div>
  );
}

const ORIGINS = {
  sealed: t("Not on the leaderboards"),
  numbered: t("Picked deal"),
  ghost: t("A challenge"),
  daily: t("Daily deal"),
};

const OCCASIONS: Partial<Record<string, string>> = {
  club: t("The club’s room"),
  heat: t("Tournament"),
};

function History({ player }: { player: string }) {
  const live = useApi(
    route("api/players/{player}/races", { player, page: queryNumber("page") || null, size: 10 }),
    { live: true },
  );
  return (
    <section class="panel stack" aria-labelledby="history">
      <h2 id="history">{t("History of all games")}</h2>
      <FetchResult to={live}>
        {(history) =>
          history.total ? (
            <>
              <table class="data ranking">
                <thead>
                  <tr>
                    <th class="ranking-rank">{t("Place")}</th>
                    <th>{t("Race")}</th>
                    <th class="numeric">{t("Result")}</th>
                  </tr>
                </thead>
                <tbody>
                  {history.races.map((race) => (
                    <HistoryRow key={race.race ?? race.at} race={race} />
                  ))}
                </tbody>
              </table>
              <Pager of={history} />
            </>
          ) : (
            <Empty title={t("No races yet")}>
              <p class="muted">{t("Each finished race will be here, with its replay.")}</p>
            </Empty>
          )
        }
      </FetchResult>
    </section>
  );
}

function HistoryRow({ race }: { race: PastRace }) {
  const { game, origin, occasion, settings, at, status, ranked, round } = race;
  const rivals = round ? (round.friend ? [round.friend] : []) : race.rivals;
  const place = round ? round.place : rivals.length ? race.place : null;
  const kind =
    occasion.kind === "round"
      ? occasion.club
        ? t("Round")
        : t("A challenge")
      : (OCCASIONS[occasion.kind] ?? ORIGINS[origin]);
  // Others play these deals in their own time, so an empty room does not make the game a solo.
  const alone = occasion.kind === "round" || occasion.kind === "daily" ? kind : t("Solo");
  const title = round?.club_name ?? alone;
  const note = ranked ? DIFFICULTY_NAMES[settings.difficulty] : kind;
  const won = status === "won";
  const result = resultOf(race);
  const replay = replayOf(race);
  return (
    <tr>
      <PlaceCell place={place} unearned={!won || race.void} />
      <td class="fill">
        <p class="truncate">
          {rivals.length ? (
            rich("Against <rivals></rivals>", {
              rivals: () =>
                richList(
                  rivals.map(({ name, kind }, index) => (
                    <RacerName key={index} name={name} kind={kind === "ghost" ? "person" : kind} />
                  )),
                ),
            })
          ) : (
            <bdi>{title}</bdi>
          )}
        </p>
        <p class="detail truncate">
          {raceDate(occasion, at)} · {GAME_NAMES[game]}
          {(rivals.length > 0 || note !== title) && ` · ${note}`}
          {race.removed && ` · ${t("Removed")}`}
        </p>
        {race.mistimed && <p class="detail">{t("Not timed: the server’s clock went wrong")}</p>}
      </td>
      <td class="numeric score">
        {replay ? <a href={replay}>{result}</a> : result}
        <p class="detail">
          {race.void ? t("Not counted") : !replay ? t("No replay yet") : won ? t("Replay") : t("Review")}
        </p>
      </td>
    </tr>
  );
}
