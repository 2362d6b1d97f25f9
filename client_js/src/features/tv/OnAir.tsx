import "./onAir.css";
import { t } from "../../i18n";
import type { Subscription } from "../../session/subscription";
import { Confetti } from "../../table/Confetti";
import { clockTime, ordinal, raceTime } from "../../ui/words";
import { Chart } from "../commentary/Chart";
import type { Shot } from "../commentary/director";
import { openSlip } from "../commentary/story";
import { momentWords, Ticker } from "../commentary/Ticker";
import { Countdown } from "../play/race/Clock";
import { Tracks } from "../play/race/Tracks";
import { Tile } from "../play/watch/Tile";
import type { Coverage, Racer } from "../play/watch/useCoverage";
import { isSeated, viewOf } from "../play/watch/view";

/** Up to this many boards are all legible at once, so they give way only to a finish or a slip. */
const FEW = 4;

export function OnAir({ subscription, coverage }: { subscription: Subscription; coverage: Coverage }) {
  const { race, racers, story, shot } = coverage;
  const seated = isSeated(subscription);
  return (
    <>
      {shot ? (
        <Stage coverage={coverage} shot={shot} />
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
      {race.ended === null && subscription.room.value?.phase === "countdown" && <Countdown race={race} />}
    </>
  );
}

function Stage({ coverage, shot }: { coverage: Coverage; shot: Shot }) {
  const { racers } = coverage;
  const few = racers.length <= FEW;
  const featured = few && shot.why === "leading" ? undefined : racers[shot.seat];
  // In a large field everyone keeps their spot on the wall, so that a cut moves nothing else.
  const wall = few ? racers.filter((racer) => racer !== featured) : racers;
  const columns = few ? (featured ? 1 : wall.length) : Math.round(Math.sqrt(wall.length));
  return (
    <div class="tv-stage" data-columns={columns}>
      {featured && (
        <div key={featured.seat} class="tv-featured" data-why={shot.why}>
          <Tile coverage={coverage} racer={featured}>
            {shot.why === "won" && <Confetti />}
            <Caption coverage={coverage} racer={featured} why={shot.why} />
          </Tile>
        </div>
      )}
      {wall.length > 0 && (
        <div class="tv-wall" style={{ "--columns": columns }}>
          {wall.map((racer) => (
            <Tile key={racer.seat} coverage={coverage} racer={racer} />
          ))}
        </div>
      )}
    </div>
  );
}

function Caption({ coverage, racer, why }: { coverage: Coverage; racer: Racer; why: Shot["why"] }) {
  const slip = openSlip(coverage.story, racer.seat);
  const [name, time, place] = [racer.name, raceTime(racer.ms), ordinal(racer.place)];
  const words = {
    won:
      racer.place === 1
        ? t("{name} wins in {time}!", { name, time })
        : t("{place} in {time}", { place, time }),
    finishing: t("Closing in"),
    slipped: slip && momentWords(slip, racer),
    leading: null,
  }[why];
  return words ? (
    <p key={why} class="tv-caption">
      {words}
    </p>
  ) : null;
}

export function RaceClock({ coverage }: { coverage: Coverage }) {
  const { race, racers, shot } = coverage;
  // Until a delayed race's boards appear, the screen shows its live totals.
  const clock = shot || race.settings.watching !== "delayed" ? coverage.clock : null;
  const elapsed = Math.min(clock ?? 0, (race.ended ?? race.deadline) - race.starts);
  const pressing = coverage.sinceEnd < 0 && racers.some(({ status }) => status === "won");
  const left = t("{time} left", { time: clockTime(race.deadline - race.starts - elapsed + 999) });
  return (
    <>
      <p class="tv-aside">{clock === null ? t("The cards appear after 30 seconds.") : viewOf(coverage)}</p>
      {pressing && <p class="tv-left numeric">{left}</p>}
      {clock !== null && (
        <p class="tv-clock numeric" role="timer">
          {clockTime(elapsed)}
        </p>
      )}
    </>
  );
}
