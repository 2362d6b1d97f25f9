import "./times.css";
import { useMemo, useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { Replay } from "../../../protocol";
import { stockSize } from "../../../rules/games";
import { route, useApi } from "../../../session/api";
import { Chart, type Series } from "../../../ui/Chart";
import { Select } from "../../../ui/controls";
import { ErrorPage, Loading, Page } from "../../../ui/Page";
import { queryChoice, queryNumber, setQuery, tryAgainOf, withQuery } from "../../../ui/router";
import { clockTime, GAME_NAMES, raceDate, raceTime, resultOf, titleOf } from "../../../ui/words";
import { TryAgain } from "../../games/TryAgain";
import { SealedRace } from "../replay/RacePage";
import { practiceFrom, type Run, timeAfter } from "../replay/run";
import { type Seat, seatsOf } from "../replay/seats";
import {
  leadsOver,
  longestFirst,
  longestPauses,
  type Stretch,
  takenBack,
  totalMs,
  turningPoint,
  wastedPasses,
} from "./analysis";

const TITLE = t("Where the time went");

export function TimePage({ race }: { race: string }) {
  const { data, error } = useApi(route("api/races/{race}", { race }));
  const seats = useMemo(() => data && seatsOf(data), [data]);
  const me = seats?.find(({ seat }) => seat === queryNumber("seat")) ?? seats?.[0];
  if (error?.status === 403) return <SealedRace />;
  if (error) return <ErrorPage title={t("This race did not load")}>{error.message}</ErrorPage>;
  return (
    <Page title={TITLE}>
      {data && seats && me ? <Analysis race={data} seats={seats} me={me} /> : <Loading />}
    </Page>
  );
}

function Analysis({ race, seats, me }: { race: Replay; seats: Seat[]; me: Seat }) {
  const best = useOwnBest(race, me);
  const rivals = new Map(
    seats
      .filter((seat) => seat !== me && seat.moves)
      .map((seat) => [`${seat.seat}`, { seat, name: titleOf(seat) }]),
  );
  if (best) rivals.set("best", { seat: best, name: t("Personal best") });
  const against = queryChoice("against", [...rivals.keys()]);
  const rival = rivals.get(against);
  const again = (moves: number) => tryAgainOf({ race: race.id, seat: me.seat }, practiceFrom(me.run, moves));
  const costs = useMemo(
    () => [longestPauses(me.run, me.stopped_ms), wastedPasses(me.run), takenBack(me.run)],
    [me],
  );
  const [pauses = [], passes = [], undos = []] = costs;
  const shared = { me, again };
  return (
    <>
      <header>
        <p class="eyebrow">
          <bdi>{titleOf(me)}</bdi> · {GAME_NAMES[race.game]} · {resultOf(me)} ·{" "}
          {raceDate(race.occasion, race.ended)}
        </p>
        <h1>{TITLE}</h1>
      </header>
      {rival && (
        <section class="panel stack">
          <div class="row spread">
            <h2>{t("Ahead or behind")}</h2>
            <Select
              label={t("Against")}
              value={against}
              options={[...rivals].map(
                ([key, { seat, name }]) => [key, `${name} · ${resultOf(seat)}`] as const,
              )}
              onChange={(key) => setQuery({ against: key })}
            />
          </div>
          <GapChart key={against} mine={me.run} theirs={rival.seat.run} again={again} />
        </section>
      )}
      <div class="times-costs">
        <Cost title={t("Longest pauses")} none={t("No move was made.")} stretches={pauses} {...shared} />
        {stockSize(race.game) > 0 && (
          <Cost
            title={t("Draws that led nowhere")}
            none={t("No trip through the stock was wasted.")}
            stretches={passes}
            {...shared}
          />
        )}
        <Cost
          title={t("Undos and restarts")}
          none={t("Nothing was taken back.")}
          stretches={undos}
          {...shared}
        />
      </div>
      <p>
        <a class="button quiet" href={withQuery(`race/${race.id}`, { seat: me.seat })}>
          {t("Back to the replay")}
        </a>
      </p>
    </>
  );
}

interface CostProps {
  title: string;
  none: string;
  stretches: Stretch[];
  me: Seat;
  again: (moves: number) => string;
}

/** What one habit cost in all, and its three dearest cases. */
function Cost({ title, none, stretches, me, again }: CostProps) {
  return (
    <section class="panel stack" aria-label={title}>
      <h2>{title}</h2>
      {stretches.length ? (
        <>
          <p class="muted">
            <strong class="times-total numeric">{raceTime(totalMs(stretches))}</strong>{" "}
            {t("{count, plural, one {once} other {in all, # times}}", { count: stretches.length })}
          </p>
          <ol class="lines">
            {longestFirst(stretches)
              .slice(0, 3)
              .map(({ from, ms }) => (
                <li key={from} class="row spread">
                  <span class="numeric">{raceTime(ms)}</span>
                  <a href={again(from)}>
                    {t("Try again from {time}", { time: clockTime(timeAfter(me.run, from)) })}
                  </a>
                </li>
              ))}
          </ol>
        </>
      ) : (
        <p class="muted">{none}</p>
      )}
    </section>
  );
}

interface GapChartProps {
  mine: Run;
  theirs: Run;
  again: (moves: number) => string;
}

/** The lead over time, with a cursor that starts where the most ground was about to be lost. */
function GapChart({ mine, theirs, again }: GapChartProps) {
  const leads = useMemo(() => leadsOver(mine, theirs), [mine, theirs]);
  const [cursor, setCursor] = useState(() => turningPoint(leads));
  const { ms, moves, points } = leads[cursor] ?? { ms: 0, moves: 0, points: 0 };
  const end = leads.at(-1)?.ms || 1;
  const reach = Math.max(10, ...leads.map((lead) => Math.abs(lead.points)));
  const area = (side: (a: number, b: number) => number, className: string): Series => ({
    points: leads.map((lead) => [lead.ms, side(lead.points, 0)]),
    shape: "steps",
    fillTo: 0,
    class: className,
  });
  const cursorLine = { points: [-reach, reach].map((y) => [ms, y] as const), class: "times-cursor" };
  const series = [area(Math.max, "times-ahead"), area(Math.min, "times-behind"), cursorLine];
  const time = clockTime(ms);
  const words = t(
    "{side, select, ahead {At {time}, ahead by {points}% of the game} behind {At {time}, behind by {points}% of the game} other {At {time}, level}}",
    { time, points: Math.abs(points), side: points > 0 ? "ahead" : points < 0 ? "behind" : "level" },
  );
  const scrub = (at: number) =>
    setCursor(
      Math.max(
        0,
        leads.findLastIndex((lead) => lead.ms <= at),
      ),
    );
  return (
    <>
      <Chart
        class="times-gap"
        label={words}
        x={[0, end]}
        y={[-reach, reach]}
        ticks={[0]}
        series={series}
        onScrub={scrub}
      >
        <span>{t("Ahead")}</span>
        <span>{t("Behind")}</span>
        <input
          class="visually-hidden"
          type="range"
          aria-label={t("Ahead or behind")}
          aria-valuetext={words}
          max={leads.length - 1}
          value={cursor}
          onInput={(event) => setCursor(event.currentTarget.valueAsNumber)}
        />
      </Chart>
      <div class="row spread">
        <p>{words}</p>
        <TryAgain class="primary" href={again(moves)} from={practiceFrom(mine, moves)} />
      </div>
    </>
  );
}

/** The player's fastest other win: on this deal if they have one, or else on one of its kind. */
function useOwnBest({ id, game, deal, settings }: Replay, { player }: Seat): Seat | undefined {
  const board = useApi(player ? route("api/leaderboards/{game}", { game, deal, player, size: 1 }) : null);
  const all = useApi(player ? route("api/players/{player}/times/{game}", { player, game, of: "all" }) : null);
  // The deal's board has only their best, which may be this very game.
  const history = useApi(player ? route("api/players/{player}/races", { player, size: 100 }) : null);
  const lately = (history.data?.races ?? []).filter(
    (past) =>
      past.game === game && past.deal === deal && past.status === "won" && !past.void && !past.mistimed,
  );
  const onDeal = [
    ...(board.data?.me?.kind === "time" ? [board.data.me] : []),
    ...lately.toSorted((a, b) => a.ms - b.ms),
  ];
  const times =
    all.data?.times.find(({ difficulty }) => difficulty === settings.difficulty) ?? all.data?.times[0];
  const ofKind = times ? [times.best, ...times.recent.toSorted((a, b) => a.ms - b.ms)] : [];
  const best = board.data && history.data && [...onDeal, ...ofKind].find(({ race }) => race && race !== id);
  const { data } = useApi(best?.race ? route("api/races/{race}", { race: best.race }) : null);
  return useMemo(() => data && seatsOf(data).find(({ seat }) => seat === best?.seat), [data]);
}
