import "./tile.css";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { t } from "../../../i18n";
import { leaderOf } from "../../../session/standings";
import { BoardView } from "../../../table";
import { Avatar } from "../../../ui/Avatar";
import { clockTime, livePlace, percent, raceTime } from "../../../ui/words";
import { outcomeOf } from "../race/Tracks";
import { Chances } from "./Commentary";
import type { Coverage, Racer } from "./useCoverage";

interface TileProps {
  coverage: Coverage;
  racer: Racer;
  onPick?: () => void;
  /** Laid over the board. */
  children?: ComponentChildren;
}

/** One racer's board, with how they stand. */
export function Tile({ coverage, racer, onPick, children }: TileProps) {
  const { board, seat, status } = racer;
  // One move changes one board of up to sixteen.
  const view = useMemo(() => board && <BoardView board={board} />, [board]);
  const leading = seat === leaderOf(coverage.racers);
  const Name = onPick ? "button" : "div";
  return (
    <section
      class={`watch-tile felt ${racer.className}${leading ? " leading" : ""}`}
      aria-label={racer.name}
      data-status={status}
    >
      <Name class="watch-name" type={onPick && "button"} onClick={onPick}>
        <span class="watch-place numeric">{livePlace(racer, coverage.racers)}</span>
        <Avatar player={racer} />
        <bdi class="truncate">{racer.name}</bdi>
        <strong class="numeric">{status === "won" ? raceTime(racer.ms) : percent(racer.progress)}</strong>
      </Name>
      <span class="track-bar" style={{ "--done": racer.progress / 100 }} />
      {view ?? (
        <p class="watch-withheld">{racer.kind === "bot" && t("A bot’s cards stay hidden until the end.")}</p>
      )}
      {status === "racing" ? (
        <Chances outlook={racer.outlook} />
      ) : (
        <p class="chances watch-outcome">
          <span class="truncate">{outcomeOf(racer)}</span>
        </p>
      )}
      {children}
    </section>
  );
}

/** What a delayed spectator sees until the boards start: the deal, and the reason to wait. */
export function BeforeBoards({ coverage, children }: { coverage: Coverage; children?: ComponentChildren }) {
  const { racers, clock, behind } = coverage;
  const deal = racers.find(({ board }) => board)?.board;
  const wait = Math.min(-clock, behind);
  return (
    <div class="opening">
      <section class="opening-deal felt">
        <h2>{t("Everyone starts from this deal")}</h2>
        {deal && <BoardView board={deal} />}
      </section>
      <section class="opening-wait felt">
        <h2 class="numeric">{t("You can watch in {time}", { time: clockTime(wait + 999) })}</h2>
        <span class="track-bar" style={{ "--done": 1 - wait / behind }} />
        <p>
          {t("You see each move {seconds} seconds late, so that no racer can peek at hidden cards.", {
            seconds: Math.round(behind / 1000),
          })}
        </p>
      </section>
      {children}
    </div>
  );
}
