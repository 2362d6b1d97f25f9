import "./podium.css";
import type { ComponentChildren } from "preact";
import { t } from "../../../i18n";
import type { RoomView } from "../../../protocol";
import { ranked } from "../../../session/standings";
import { Confetti } from "../../../table/Confetti";
import { cardCount, ordinal, raceTime } from "../../../ui/words";
import { Chart } from "../commentary/Chart";
import { headlineOf } from "../results/headline";
import { Avatar } from "../room/Avatar";
import { championOf, Pips } from "../room/Match";
import type { Coverage } from "../watch/useCoverage";

export function Podium({ room, coverage }: { room: RoomView; coverage: Coverage }) {
  const { race, racers, story } = coverage;
  const [headline, detail] = headlineOf(race.racers, undefined);
  const champion = championOf(room);
  const best = ranked(race.racers).slice(0, 3);
  return (
    <section class="tv-podium felt">
      <header>
        <h2>{champion ? t("{name} wins the match!", { name: champion }) : headline}</h2>
        <p>{detail}</p>
      </header>
      <ol>
        {best.map((racer) => (
          <Step
            key={racer.id}
            place={racer.place}
            result={racer.status === "won" ? raceTime(racer.ms) : cardCount(racer.best)}
          >
            <Avatar room={room} player={racer} />
            <bdi class="truncate">{racer.name}</bdi>
            {room.match && <Pips match={room.match} player={racer.id} />}
          </Step>
        ))}
      </ol>
      <Chart samples={story.chart} racers={racers} featured={best[0]?.seat} />
      {best[0]?.status === "won" && <Confetti />}
    </section>
  );
}

/** `children` stand on it. */
export function Step({
  place,
  result,
  children,
}: {
  place: number;
  result: string;
  children: ComponentChildren;
}) {
  return (
    <li data-place={place}>
      {children}
      <p class="tv-step numeric">
        <strong>{ordinal(place)}</strong>
        {result}
      </p>
    </li>
  );
}
