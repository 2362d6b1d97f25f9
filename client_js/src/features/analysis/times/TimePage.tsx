import "./times.css";
import { useMemo } from "preact/hooks";
import { t } from "../../../i18n";
import { shortDate } from "../../../i18n/dates";
import type { Replay } from "../../../protocol";
import { route, useApi } from "../../../session/api";
import { choose, chosen, playAgainOf, wholeNumber, withQuery } from "../../../ui/address";
import { Select } from "../../../ui/controls";
import { ErrorPage, Loading, Page } from "../../../ui/Page";
import { clockTime, GAME_NAMES, raceTime, titleOf } from "../../../ui/words";
import { practiceFrom, timeAfter } from "../replay/run";
import { SealedRace } from "../replay/SealedRace";
import { resultOf, type Seat, seatsOf } from "../replay/seats";
import { longestFirst, longestPauses, type Stretch, takenBack, totalMs, wastedPasses } from "./analysis";
import { GapChart } from "./GapChart";
import { useOwnBest } from "./useOwnBest";

const TITLE = t("Where the time went");

export function TimePage({ race }: { race: string }) {
  const { data, error } = useApi(route("api/races/{race}", { race }));
  const seats = useMemo(() => data && seatsOf(data), [data]);
  const me = seats?.find(({ seat }) => seat === wholeNumber("seat")) ?? seats?.[0];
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
  const against = chosen("against", [...rivals.keys()]);
  const rival = rivals.get(against);
  const again = (moves: number) => playAgainOf({ race: race.id, seat: me.seat }, practiceFrom(me.run, moves));
  const costs = useMemo(() => [longestPauses, wastedPasses, takenBack].map((find) => find(me.run)), [me]);
  const [pauses = [], passes = [], undos = []] = costs;
  const shared = { me, again };
  return (
    <>
      <header>
        <p class="eyebrow">
          <bdi>{titleOf(me)}</bdi> · {GAME_NAMES[race.game]} · {resultOf(me)} · {shortDate(race.ended)}
        </p>
        <h1>{TITLE}</h1>
      </header>
      {rival && (
        <section class="panel stack">
          <div class="row spread">
            <h2>{t("The gap")}</h2>
            <Select
              label={t("Against")}
              value={against}
              options={[...rivals].map(
                ([key, { seat, name }]) => [key, `${name} · ${resultOf(seat)}`] as const,
              )}
              onChange={(key) => choose({ against: key })}
            />
          </div>
          <GapChart key={against} mine={me.run} theirs={rival.seat.run} again={again} />
        </section>
      )}
      <div class="times-costs">
        <Cost title={t("Longest pauses")} none={t("No move was made.")} stretches={pauses} {...shared} />
        <Cost
          title={t("Wasted passes")}
          none={t("Every pass through the stock found a card.")}
          stretches={passes}
          {...shared}
        />
        <Cost
          title={t("Undos and restarts")}
          none={t("Nothing was taken back.")}
          stretches={undos}
          {...shared}
        />
      </div>
      <p>
        <a class="button" href={withQuery(`race/${race.id}`, { seat: me.seat })}>
          {t("Replay")}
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
          <ol class="times-cases">
            {longestFirst(stretches)
              .slice(0, 3)
              .map(({ from, ms }) => (
                <li key={from} class="row spread">
                  <span class="numeric">{raceTime(ms)}</span>
                  <a href={again(from)}>
                    {t("Play from {time}", { time: clockTime(timeAfter(me.run, from)) })}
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
