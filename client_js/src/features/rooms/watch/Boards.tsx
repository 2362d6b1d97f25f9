import "./watch.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { RaceView } from "../../../protocol";
import { session } from "../../../session";
import type { Subscription } from "../../../session/subscription";
import { Icon } from "../../../ui/Icon";
import { useRootData } from "../../../ui/useRootData";
import { clockTime } from "../../../ui/words";
import { Countdown } from "../race/Clock";
import { Tracks } from "../race/Tracks";
import { enterRoom } from "../room/enter";
import { Chart, Ticker } from "./Commentary";
import { Stalled } from "./Stalled";
import { BeforeBoards, Tile } from "./Tile";
import {
  awaitsBoards,
  type Coverage,
  isOwnSolved,
  isSeated,
  LINGER_MS,
  shownTime,
  useCoverage,
  viewOf,
} from "./useCoverage";

type Focus = number | "all" | "action";

interface Props {
  subscription: Subscription;
  /** Keeps the boards up for a race that may have ended, or with null lets them go. */
  pinRace: (race: RaceView | null) => void;
}

/** Every racer's board, or one of them. */
export function Boards({ subscription, pinRace }: Props) {
  const [focus, setFocus] = useState<Focus>("all");
  const coverage = useCoverage(subscription);
  const seated = isSeated(subscription);
  const unseen = !seated && !!coverage?.behind && coverage.sinceEnd < LINGER_MS;
  // Whoever was in the race gets its results with the others, and so can answer a rematch.
  const stays = unseen && !coverage.race.racers.some(({ id }) => id === session.player.value?.id);
  useLayoutEffect(() => pinRace(stays ? coverage.race : null), [stays, coverage?.race]);
  useLayoutEffect(() => () => pinRace(null), []);
  useRootData("story", coverage && !seated ? "" : undefined);
  useRootData("late", unseen ? "" : undefined);
  if (!coverage) return null;

  const { race, racers, story, shot } = coverage;
  const hidden = seated || race.settings.watching === "progress";
  const opening = !seated && awaitsBoards(coverage);
  const others = racers.filter((racer) => !isOwnSolved(racer));
  const single = focus === "action" ? shot?.seat : focus;
  const shown = others.filter(({ seat }) => typeof single !== "number" || seat === single);
  return (
    <div class="watch">
      <header class="watch-bar">
        <ViewerStatus subscription={subscription} coverage={coverage} />
        {race.ended === null && !seated && <Stalled subscription={subscription} race={race} />}
        {unseen && race.ended !== null && (
          <button type="button" class="button gold small" onClick={() => pinRace(null)}>
            {t("See the results")}
          </button>
        )}
        {!hidden && !opening && others.length > 1 && (
          <div class="segmented">
            <button type="button" aria-pressed={focus === "all"} onClick={() => setFocus("all")}>
              {t("All boards")}
            </button>
            <button type="button" aria-pressed={focus === "action"} onClick={() => setFocus("action")}>
              {t("Follow the action")}
            </button>
          </div>
        )}
      </header>
      {hidden ? (
        <div class="watch-progress felt">
          <Tracks subscription={subscription} />
        </div>
      ) : opening ? (
        <BeforeBoards coverage={coverage} />
      ) : (
        <div
          class="watch-grid"
          data-boards={shown.length}
          style={{ "--columns": Math.ceil(Math.sqrt(shown.length)) }}
        >
          {shown.map((racer) => (
            <Tile
              key={racer.seat}
              coverage={coverage}
              racer={racer}
              onPick={() => setFocus(focus === racer.seat ? "all" : racer.seat)}
            />
          ))}
        </div>
      )}
      {!seated && !opening && (
        <footer class="watch-story">
          <Ticker moments={story.moments} racers={racers} lines={3} />
          <Chart
            samples={story.chart}
            racers={racers}
            featured={shown.length > 1 ? undefined : shown[0]?.seat}
          />
        </footer>
      )}
      {race.ended === null && subscription.room.value?.phase === "countdown" && <Countdown race={race} />}
    </div>
  );
}

function ViewerStatus({ subscription, coverage }: { subscription: Subscription; coverage: Coverage }) {
  const code = subscription.invite.value?.code;
  const seated = isSeated(subscription);
  const mine = coverage.race.racers.find(({ id }) => id === session.player.value?.id);
  const own = mine ? t("Watching the rest") : t("You are in the next race");
  return (
    <p class="small">
      <Icon name="eye" />{" "}
      {seated
        ? t("You are in this race, so its boards are hidden.")
        : `${subscription.me.value ? own : t("Watching")} · ${viewOf(coverage)}`}{" "}
      {coverage.behind > 0 && coverage.clock >= 0 && (
        <strong class="watch-clock numeric">
          {t("Showing {time}", { time: clockTime(shownTime(coverage)) })}
        </strong>
      )}
      {seated && code && (
        <button type="button" class="link" onClick={() => enterRoom({ code })}>
          {t("Back to your game")}
        </button>
      )}
    </p>
  );
}
