import "./onAir.css";
import { t } from "../../../i18n";
import type { Standing } from "../../../protocol";
import { ranked } from "../../../session/standings";
import type { Subscription } from "../../../session/subscription";
import { Confetti } from "../../../table/Confetti";
import { clockTime, ordinal, percent, raceTime } from "../../../ui/words";
import { Countdown } from "../race/Clock";
import { outcomeOf, Tracks } from "../race/Tracks";
import { Chart, momentWords, Ticker } from "../watch/Commentary";
import type { Shot } from "../watch/camera";
import { openSlip } from "../watch/story";
import { BeforeBoards, Tile } from "../watch/Tile";
import { awaitsBoards, type Coverage, isSeated, type Racer, shownTime, viewOf } from "../watch/useCoverage";

/** Up to this many boards are all legible at once, so they give way only to a finish or a slip. */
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
              {ordinal(racer.place)} <bdi class="truncate">{racer.name}</bdi>{" "}
              <strong class="numeric">{outcomeOf(racer) ?? percent(racer.progress)}</strong>
            </li>
          ))}
      </ol>
    </section>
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
    slipped: slip && racer.outlook?.verdict === "unwinnable" && momentWords(slip, racer),
    leading: null,
  }[why];
  return words ? (
    <p key={why} class="tv-caption">
      {words}
    </p>
  ) : null;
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
