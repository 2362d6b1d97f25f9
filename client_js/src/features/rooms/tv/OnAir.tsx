import "./onAir.css";
import { useRef } from "preact/hooks";
import { t } from "../../../i18n";
import type { Standing } from "../../../protocol";
import { ranked } from "../../../session/standings";
import type { Subscription } from "../../../session/subscription";
import { Confetti } from "../../../table/Confetti";
import { Avatar } from "../../../ui/Avatar";
import { clockTime, livePlace, ordinal, percent, raceTime } from "../../../ui/words";
import { Countdown } from "../race/Clock";
import { outcomeOf, Tracks } from "../race/Tracks";
import { Chart, momentWords, Ticker } from "../watch/Commentary";
import type { Shot } from "../watch/camera";
import { openSlip } from "../watch/story";
import { BeforeBoards, Tile } from "../watch/Tile";
import { awaitsBoards, type Coverage, isSeated, type Racer, shownTime, viewOf } from "../watch/useCoverage";
import { inPlay, nextOrder, type Order } from "./lineUp";

/** Up to this many boards are all legible at once, so they give way only to a near finish or a slip. */
const FEW = 4;
const IN_STRIP = 5;

export function OnAir({ subscription, coverage }: { subscription: Subscription; coverage: Coverage }) {
  const { race, racers, story, shot } = coverage;
  const seated = isSeated(subscription);
  if (awaitsBoards(coverage) && subscription.room.value?.phase !== "countdown") {
    return (
      <BeforeBoards coverage={coverage}>
        <section class="felt" style={{ "--racers": racers.length }}>
          <h2 class="live-label">{t("Live standings")}</h2>
          <div>
            <Tracks subscription={subscription} />
          </div>
        </section>
      </BeforeBoards>
    );
  }
  return (
    <>
      {shot ? (
        <Stage key={race.id} coverage={coverage} shot={shot} />
      ) : (
        <div class="tv-lanes felt" style={{ "--racers": racers.length }}>
          <Tracks subscription={subscription} />
        </div>
      )}
      {seated ? (
        <p class="tv-aside">
          {t(
            "This browser’s player is racing, so the boards are hidden. Open this link in a private window.",
          )}
        </p>
      ) : (
        <footer class="tv-story">
          <Ticker moments={story.moments} racers={racers} lines={3} />
          <Chart samples={story.chart} racers={racers} featured={shot?.seat} />
        </footer>
      )}
      {coverage.behind > 0 && shot && (
        <LiveStrip racers={race.ended === null ? subscription.racers.value : race.racers} />
      )}
      {race.ended === null && subscription.room.value?.phase === "countdown" && <Countdown race={race} />}
    </>
  );
}

/** The front of the race as it stands now, under boards that are behind it. */
function LiveStrip({ racers }: { racers: readonly Standing[] }) {
  return (
    <section class="tv-live">
      <h2 class="live-label">{t("Live standings")}</h2>
      <ol>
        {ranked(racers)
          .slice(0, IN_STRIP)
          .map((racer) => (
            <li key={racer.seat}>
              {livePlace(racer, racers)} <Avatar player={racer} /> <bdi class="truncate">{racer.name}</bdi>{" "}
              <strong class="numeric">{outcomeOf(racer) ?? percent(racer.progress)}</strong>
            </li>
          ))}
      </ol>
    </section>
  );
}

function Stage({ coverage, shot }: { coverage: Coverage; shot: Shot }) {
  const { racers, clock } = coverage;
  const order = useRef<Order>(undefined);
  order.current = nextOrder(order.current, racers, clock);
  const sorted = order.current.seats.flatMap((seat) => racers[seat] ?? []);
  const playing = inPlay(sorted, clock);
  const few = playing.length <= FEW;
  const followed = playing.find(({ seat }) => seat === shot.seat);
  const featured = few ? (shot.why === "leading" ? undefined : followed) : (followed ?? playing[0]);
  // In a large field the featured racer stays on the wall too, so that a cut moves nothing else.
  const wall = few ? playing.filter((racer) => racer !== featured) : playing;
  const columns = few ? (featured ? 1 : wall.length) : Math.round(Math.sqrt(wall.length));
  const solver = shot.why === "won" && racers[shot.seat];
  return (
    <div class="tv-stage">
      <Sidelines racers={sorted.filter((racer) => !playing.includes(racer))} />
      {playing.length > 0 && (
        <div class="tv-boards" data-columns={columns}>
          {featured && (
            <div key={featured.seat} class="tv-featured">
              <Tile coverage={coverage} racer={featured}>
                {followed && <Caption coverage={coverage} racer={featured} why={shot.why} />}
              </Tile>
            </div>
          )}
          {wall.length > 0 && <Wall coverage={coverage} racers={wall} columns={columns} />}
        </div>
      )}
      {solver && <Solved key={solver.seat} racer={solver} />}
    </div>
  );
}

/** Boards stay in seat order and are placed by CSS, so that they can slide past each other. */
function Wall({ coverage, racers, columns }: { coverage: Coverage; racers: Racer[]; columns: number }) {
  return (
    <div class="tv-wall" style={{ "--columns": columns, "--rows": Math.ceil(racers.length / columns) }}>
      {coverage.racers.map((racer) => {
        const spot = racers.indexOf(racer);
        return (
          spot >= 0 && (
            <div key={racer.seat} style={{ "--column": spot % columns, "--row": Math.floor(spot / columns) }}>
              <Tile coverage={coverage} racer={racer} />
            </div>
          )
        );
      })}
    </div>
  );
}

/** A line for each racer who has no board on the screen. */
function Sidelines({ racers }: { racers: Racer[] }) {
  if (!racers.length) return null;
  return (
    <ol class="tv-sidelines" data-crowded={racers.length > FEW}>
      {racers
        .toSorted((one, other) => one.place - other.place)
        .map((racer) => (
          <li key={racer.seat} data-status={racer.status}>
            <span class="numeric">{ordinal(racer.place)}</span>
            <Avatar player={racer} />
            <bdi class="truncate">{racer.name}</bdi>
            <strong class="numeric">
              {outcomeOf(racer) ?? (racer.board ? t("No move yet") : percent(racer.progress))}
            </strong>
          </li>
        ))}
    </ol>
  );
}

function Solved({ racer }: { racer: Racer }) {
  const [name, time] = [racer.name, raceTime(racer.ms)];
  return (
    <>
      <Confetti />
      <p class="tv-caption tv-solved">
        {racer.place === 1
          ? t("{name} wins in {time}!", { name, time })
          : t("{name} solves it in {time}", { name, time })}
      </p>
    </>
  );
}

function Caption({ coverage, racer, why }: { coverage: Coverage; racer: Racer; why: Shot["why"] }) {
  if (why === "finishing") return <p class="tv-caption">{t("Nearly there")}</p>;
  const slip = why === "slipped" && openSlip(coverage.story, racer.seat);
  if (!slip || racer.outlook?.verdict !== "unwinnable") return null;
  return <p class="tv-caption tv-slip">{momentWords(slip, racer)}</p>;
}

export function RaceClock({ coverage }: { coverage: Coverage }) {
  const { race, racers, clock, behind } = coverage;
  // Until delayed boards start, all that moves on the screen is live, and so is its clock.
  const opening = awaitsBoards(coverage);
  const elapsed = opening ? Math.max(clock + behind, 0) : shownTime(coverage);
  const pressing = coverage.sinceEnd < 0 && racers.some(({ status }) => status === "won");
  const left = t("{time} left", { time: clockTime(race.deadline - race.starts - elapsed + 999) });
  return (
    <>
      <p class="tv-aside">{opening ? t("live") : viewOf(coverage)}</p>
      {pressing && <p class="tv-left numeric">{left}</p>}
      <p class="tv-clock numeric" role="timer">
        {clockTime(elapsed)}
      </p>
    </>
  );
}
