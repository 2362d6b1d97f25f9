import "./heat.css";
import type { ComponentChildren } from "preact";
import { t } from "../../i18n";
import type { HeatView, StageView } from "../../protocol";
import { Icon } from "../../ui/Icon";
import { percent, raceTime, reachOf } from "../../ui/words";
import { resultWords } from "./bracket";

interface Props {
  stage: StageView;
  heat: HeatView;
  /** By seat, while the heat is under way. */
  progress?: readonly number[];
  me?: string;
  /** At the far end of the title's line. */
  children?: ComponentChildren;
}

export function Heat({ stage, heat, progress = [], me, children }: Props) {
  const isFinal = stage.heats.length === 1;
  const title = isFinal ? t("Final") : t("Heat {number}", { number: stage.heats.indexOf(heat) + 1 });
  const done = (seat: number) => progress[seat] ?? 0;
  const racers = heat.racers.toSorted((a, b) => (a.place === null ? done(b.seat) - done(a.seat) : 0));
  // Of two who got equally far, the first there is ahead.
  const level = (reach: number) => reach > 0 && racers.filter((racer) => reachOf(racer) === reach).length > 1;
  return (
    <section class="heat">
      <header>
        <h3>{title}</h3>
        {children}
      </header>
      <ol aria-label={title}>
        {racers.map((racer) => (
          <li
            key={racer.player}
            class={racer.player === me ? "mine" : undefined}
            data-fate={racer.place === null ? "racing" : racer.through ? "through" : "out"}
            style={{ "--done": racer.place === null ? done(racer.seat) / 100 : 0 }}
          >
            <span class="heat-place numeric">{racer.place}</span>
            <bdi class="truncate">{racer.name}</bdi>
            {racer.through && (
              <Icon name={isFinal ? "crown" : "check"} label={isFinal ? t("Winner") : t("Through")} />
            )}
            <span class="heat-result numeric">
              {racer.tied ? (
                <small>{t("seed {seed}", { seed: racer.seed })} </small>
              ) : (
                racer.status !== "won" &&
                level(reachOf(racer)) && <small>{t("at {time}", { time: raceTime(racer.ms) })} </small>
              )}
              {racer.place === null && !racer.struck ? percent(done(racer.seat)) : resultWords(racer)}
            </span>
          </li>
        ))}
      </ol>
    </section>
  );
}
