import "./tile.css";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { t } from "../../../i18n";
import { leaderOf } from "../../../session/standings";
import { BoardView } from "../../../table";
import { ordinal, raceTime } from "../../../ui/words";
import { Chances } from "../commentary/Chances";
import { outcomeOf, percent } from "../race/Tracks";
import type { Coverage, Racer } from "./useCoverage";

interface Props {
  coverage: Coverage;
  racer: Racer;
  onPick?: () => void;
  /** Laid over the board. */
  children?: ComponentChildren;
}

/** One racer's board, with how they stand. */
export function Tile({ coverage, racer, onPick, children }: Props) {
  const { board, seat, status } = racer;
  // One move changes one board of up to sixteen.
  const view = useMemo(() => board && <BoardView board={board} />, [board]);
  const leading = seat === leaderOf(coverage.racers);
  const Name = onPick ? "button" : "div";
  return (
    <section
      class={`watch-tile felt ${racer.look}${leading ? " leading" : ""}`}
      aria-label={racer.name}
      data-status={status}
    >
      <Name class="watch-name" type={onPick && "button"} onClick={onPick}>
        <span class="watch-place numeric">{ordinal(racer.place)}</span>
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
