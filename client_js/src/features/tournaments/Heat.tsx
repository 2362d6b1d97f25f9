import "./heat.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { list, t } from "../../i18n";
import type { HeatRacer, HeatView, LiveHeat, StageView, TournamentNews } from "../../protocol";
import { useClock } from "../../session/hooks";
import { Avatar, colourOf } from "../../ui/Avatar";
import { Icon } from "../../ui/Icon";
import { Movement } from "../../ui/Movement";
import { clockTime, ordinal, percent, raceTime, reachOf } from "../../ui/words";
import { nextOrder, type Order, SHORTEST_ORDER_MS } from "../rooms/tv/lineUp";
import { racerIn, resultWords } from "./bracket";

interface Props {
  stage: StageView;
  /** The stages before it. */
  earlier: StageView[];
  heat: HeatView;
  /** While the stage is under way. */
  news: TournamentNews | null;
  me?: string;
  /** At the far end of the title's line. */
  children?: ComponentChildren;
}

export function Heat({ stage, earlier, heat, news, me, children }: Props) {
  const isFinal = stage.heats.length === 1;
  const index = stage.heats.indexOf(heat);
  const title = isFinal ? t("Final") : t("Heat {number}", { number: index + 1 });
  const live = heat.racers[0]?.place === null ? news?.heats[index] : null;
  const done = (seat: number) => news?.progress[index]?.[seat] ?? 0;
  const time = (seat: number) => (live?.status[seat] === "won" ? (live.ms[seat] ?? 0) : 0);
  const running = heat.racers.toSorted((a, b) => done(b.seat) - done(a.seat) || time(a.seat) - time(b.seat));
  const seats = useRestingOrder(live ? running : null);
  const racers = heat.racers.toSorted((a, b) => seats.indexOf(a.seat) - seats.indexOf(b.seat));
  // Of two who got equally far, the first there is ahead.
  const level = (reach: number) => reach > 0 && racers.filter((racer) => reachOf(racer) === reach).length > 1;
  return (
    <section class="heat">
      <header>
        <h3>{title}</h3>
        {live && <HeatClock {...live} />}
        {children}
      </header>
      <ol aria-label={title}>
        {racers.map((racer) => (
          <li
            key={racer.player}
            class={`${colourOf(racer.player)}${racer.player === me ? " mine" : ""}`}
            data-fate={racer.place === null ? "racing" : racer.through ? "through" : "out"}
            style={{ "--done": racer.place === null ? done(racer.seat) / 100 : 0 }}
          >
            <span class="heat-place numeric">{racer.place}</span>
            <Avatar player={{ id: racer.player }} />
            <bdi class="truncate">{racer.name}</bdi>
            <Movement climbed={climbedBy(racer, heat)} />
            <Form player={racer.player} earlier={earlier} />
            {racer.through && (
              <Icon name={isFinal ? "crown" : "check"} label={isFinal ? t("Winner") : t("Through")} />
            )}
            <span class="heat-result numeric">
              {live ? (
                <small>{endingOf(racer, live)} </small>
              ) : racer.tied ? (
                <small>{t("started no. {seed}", { seed: racer.seed })} </small>
              ) : (
                racer.status !== "won" &&
                level(reachOf(racer)) && <small>{t("at {time}", { time: raceTime(racer.ms) })} </small>
              )}
              {racer.place !== null || racer.struck
                ? resultWords(racer)
                : live?.status[racer.seat] === "won"
                  ? raceTime(time(racer.seat))
                  : percent(done(racer.seat))}
            </span>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** The seats of a heat under way, best first. Their order rests after each change, so that the list can be read. */
function useRestingOrder(running: readonly HeatRacer[] | null): readonly number[] {
  const order = useRef<Order>(undefined);
  const [, setRests] = useState(0);
  const placed = running?.map(({ seat }, place) => ({ seat, place }));
  order.current = placed && nextOrder(order.current, placed, performance.now());
  useEffect(() => {
    if (!order.current) return;
    const timer = setTimeout(() => setRests((rests) => rests + 1), SHORTEST_ORDER_MS);
    return () => clearTimeout(timer);
  }, [order.current]);
  return order.current?.seats ?? [];
}

/** A racer's place in a finished heat, against their place in its starting order. */
const climbedBy = ({ place, seed, status }: HeatRacer, { racers }: HeatView): number =>
  place === null || status === "absent" ? 0 : racers.filter((other) => other.seed <= seed).length - place;

const STAGES_OF_FORM = 2;

/** A racer's places in their last heats. */
function Form({ player, earlier }: { player: string; earlier: StageView[] }) {
  if (!earlier.length) return null;
  const places = earlier.slice(-STAGES_OF_FORM).map((stage) => ordinal(racerIn(stage, player)?.place ?? 1));
  return <small class="heat-form truncate">{t("was {places}", { places: list(places) })}</small>;
}

/** How and when a game stopped short, while the rest of its heat goes on. */
function endingOf({ seat }: HeatRacer, { status, ms }: LiveHeat): string | null {
  const ending = status[seat] === "resigned" ? t("Resigned") : status[seat] === "lost" && t("Out of moves");
  return ending ? `${ending} ${clockTime(ms[seat] ?? 0)} ·` : null;
}

function HeatClock({ starts, stalled }: LiveHeat) {
  const elapsed = useClock(starts);
  return (
    <span class="heat-clock numeric muted" role="timer">
      {stalled && `${t("Stalled")} · `}
      {clockTime(elapsed)}
    </span>
  );
}
