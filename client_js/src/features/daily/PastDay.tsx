import { useMemo } from "preact/hooks";
import { rich, t } from "../../i18n";
import { dayAfter, dayWords, localTime } from "../../i18n/dates";
import type { DailyPage } from "../../protocol";
import { dealt, type GameId } from "../../rules";
import { type Fetched, route, useApi } from "../../session/api";
import { BoardView } from "../../table";
import { ActionButton } from "../../ui/ActionButton";
import { replayOf, withParams } from "../../ui/address";
import { FetchResult } from "../../ui/FetchResult";
import { Glyph } from "../../ui/Glyph";
import { Ranking } from "../rankings/Ranking";
import { createRoom } from "../rooms/room/enter";
import { resultOf } from "./share";
import { Unfinished } from "./Unfinished";

/** An earlier day's deal and its results. */
export function PastDay({ live, day, today }: { live: Fetched<DailyPage>; day: string; today: string }) {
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
          {t("Someone may still be playing, so the deal stays sealed until {when}.", {
            when: localTime(opens),
          })}
        </p>
      ) : (
        <Opening game={game} deal={deal} />
      )}
      {attempt && (
        <p>
          {rich("You: <strong>{result}.</strong>", { result: resultOf(attempt) })}{" "}
          {replay && (
            <a href={replay}>{attempt.status === "won" ? t("Watch your replay") : t("Review your game")}</a>
          )}
        </p>
      )}
      <Ranking of={past} param="past">
        <p class="muted">{t("Nobody won it.")}</p>
      </Ranking>
      <Unfinished of={past} />
    </>
  );
}

function Opening({ game, deal }: { game: GameId; deal: string }) {
  const cards = useApi(route("api/deals/{number}", { number: deal, game })).data?.cards;
  const board = useMemo(() => cards && dealt(game, cards), [game, cards]);
  const play = () => createRoom({ settings: { game, seed: deal, public: false } }, { ready: true });
  return (
    <>
      <div class="daily-opening" data-game={game}>
        {board && <BoardView board={board} />}
      </div>
      <div class="row spread">
        <p class="small">
          {rich("Deal <link>{deal}</link>", {
            deal,
            link: (text) => <a href={`leaderboards?game=${game}&deal=${deal}`}>{text}</a>,
          })}
        </p>
        <ActionButton run={play}>{t("Play it for practice")}</ActionButton>
      </div>
    </>
  );
}
