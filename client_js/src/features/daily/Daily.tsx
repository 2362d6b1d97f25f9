import "../../ui/styles/lists.css";
import "../../ui/styles/wayPage.css";
import "./daily.css";
import { useEffect, useMemo } from "preact/hooks";
import { rich, t } from "../../i18n";
import { dayAfter, dayWords, isDay, localTime } from "../../i18n/dates";
import type { DailyPage } from "../../protocol";
import { dealt, GAMES, type GameId } from "../../rules";
import { session } from "../../session";
import { type Fetched, route, useApi } from "../../session/api";
import { BoardView } from "../../table";
import { Empty } from "../../table/Empty";
import { Details } from "../../ui/controls";
import { GamePicker } from "../../ui/GamePicker";
import { Glyph } from "../../ui/Glyph";
import { FetchResult } from "../../ui/lists";
import { Page } from "../../ui/Page";
import { PlayerCell } from "../../ui/RankingTable";
import { currentUrl, queryNumber, replayOf, setQuery, withParams, withQuery } from "../../ui/router";
import { useGameInAddress } from "../../ui/usualGame";
import { WAY_NAMES, WayLabel } from "../../ui/ways";
import { reachWords } from "../../ui/words";
import { Ranking } from "../rankings/Ranking";
import { Attempt, resultOf } from "./Attempt";
import { Calendar } from "./Calendar";

export function Daily() {
  const game = useGameInAddress();
  const asked = currentUrl.value.query.get("day") ?? "";
  const live = useDaily(game, { page: queryNumber("page") || null, size: 10 });
  return (
    <Page title={WAY_NAMES.daily}>
      <header class="daily-head">
        <h1 class="way-title">
          <WayLabel way="daily" />
        </h1>
        <GamePicker compact value={game} onChange={(game) => setQuery({ game })} />
      </header>
      <FetchResult to={live}>
        {(today) =>
          isDay(asked) && asked < today.day ? (
            <Earlier today={today} day={asked} />
          ) : (
            <Today today={today} stale={live.stale} />
          )
        }
      </FetchResult>
    </Page>
  );
}

function Today({ today, stale }: { today: DailyPage; stale: boolean }) {
  const day = dayAfter(today.day, -1);
  const yesterday = useDaily(today.game, { day, page: queryNumber("past") || null, size: 5 });
  return (
    <>
      <Attempt today={today} stale={stale} />
      <div class="columns">
        <div class="stack">
          <section class="panel stack" aria-labelledby="today">
            <h2 id="today">{t("Fastest today")}</h2>
            <Ranking of={today}>
              <Empty title={t("Nobody has solved it yet")}>
                <p class="muted">{t("It can be done: every daily deal is checked first.")}</p>
              </Empty>
            </Ranking>
            <Unfinished of={today} />
          </section>
          {today.best_streak > 0 && <Calendar of={today} />}
        </div>
        <PastDay live={yesterday} day={day} today={today.day} />
      </div>
    </>
  );
}

function Earlier({ today, day }: { today: DailyPage; day: string }) {
  const past = useDaily(today.game, { day, page: queryNumber("past") || null, size: 10 });
  return (
    <div class="columns">
      <PastDay live={past} day={day} today={today.day} />
      <div class="stack">
        <a class="button primary" href={withQuery("daily", { game: today.game })}>
          {t("Today’s deal")}
        </a>
        {past.data && today.best_streak > 0 && <Calendar of={past.data} />}
      </div>
    </div>
  );
}

/** An earlier day's deal and its results. */
function PastDay({ live, day, today }: { live: Fetched<DailyPage>; day: string; today: string }) {
  const yesterday = dayAfter(today, -1);
  const to = (days: number) => withParams({ day: dayAfter(day, days), page: null, past: null });
  return (
    <section class="panel stack" aria-labelledby="past">
      <header class="daily-days">
        <h2 id="past">{day === yesterday ? t("Yesterday") : dayWords(day)}</h2>
        <a class="button quiet small" href={to(-1)} aria-label={t("The day before")}>
          <Glyph name="previous" />
        </a>
        {day < yesterday && (
          <a class="button quiet small" href={to(1)} aria-label={t("The day after")}>
            <Glyph name="next" />
          </a>
        )}
      </header>
      <FetchResult to={live}>{(past) => <Day past={past} />}</FetchResult>
    </section>
  );
}

function Day({ past }: { past: DailyPage }) {
  const { game, deal, attempt, now, opens } = past;
  if (now >= opens && deal === null) return <p class="muted">{t("Nobody played that day.")}</p>;
  const replay = attempt && replayOf(attempt);
  return (
    <>
      {deal === null ? (
        <p class="notice gold">
          {t("Someone may still be playing, so the cards stay secret until {when}.", {
            when: localTime(opens),
          })}
        </p>
      ) : (
        <DealPreview game={game} deal={deal} />
      )}
      {attempt && (
        <p>
          {rich("You: <strong>{result}.</strong>", { result: resultOf(attempt) })}{" "}
          {replay && (
            <a href={replay}>{attempt.status === "won" ? t("Watch your replay") : t("Review my game")}</a>
          )}
        </p>
      )}
      <Ranking of={past} param="past">
        <p class="muted">{t("Nobody solved it.")}</p>
      </Ranking>
      <Unfinished of={past} />
      {deal !== null && (
        <Details>
          <p class="small">
            {rich("Deal <link>{deal}</link>", {
              deal,
              link: (text) => <a href={`leaderboards?game=${game}&deal=${deal}`}>{text}</a>,
            })}
          </p>
        </Details>
      )}
    </>
  );
}

function DealPreview({ game, deal }: { game: GameId; deal: string }) {
  const cards = useApi(route("api/deals/{number}", { number: deal, game })).data?.cards;
  const board = useMemo(() => cards && dealt(game, cards), [game, cards]);
  return (
    <>
      <div class="daily-opening" data-face-down={GAMES[game].dealtFaceDown || undefined}>
        {board && <BoardView board={board} />}
      </div>
      <a class="button" href={withQuery("practise", { game, deal })}>
        <WayLabel way="practise" />
      </a>
    </>
  );
}

/** Those who tried, the furthest first. */
function Unfinished({ of: { unfinished, unfinished_total } }: { of: DailyPage }) {
  if (!unfinished.length) return null;
  const more = unfinished_total - unfinished.length;
  return (
    <>
      <table class="data">
        <thead>
          <tr>
            <th>{t("Did not finish")}</th>
            <th class="numeric">{t("Reached")}</th>
          </tr>
        </thead>
        <tbody>
          {unfinished.map(({ player, name, ...reach }) => (
            <tr key={player} class={player === session.player.value?.id ? "mine" : undefined}>
              <PlayerCell player={{ id: player, name }} />
              <td class="numeric">{reachWords(reach)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more > 0 && <p class="small muted">{t("And {count, number} more.", { count: more })}</p>}
    </>
  );
}

const CHECK_MS = 2000;

/** A day's board, fetched again when the day ends or its deal is released. Without a `day`, it is always today's. */
function useDaily(
  game: GameId,
  query: { day?: string; page: number | null; size?: number },
): Fetched<DailyPage> {
  const live = useApi(route("api/daily/{game}", { game, ...query, player: session.player.value?.id }), {
    live: true,
  });
  const { data } = live;
  const due = data && (query.day ? data.opens : data.ends);
  useEffect(() => {
    if (!data || !due || due <= data.now) return;
    // One long timer would fire late on a phone that has slept.
    const timer = setInterval(() => session.clock.now() >= due && live.reload(), CHECK_MS);
    return () => clearInterval(timer);
  }, [data, due]);
  return live;
}
