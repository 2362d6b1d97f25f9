import { t } from "../../../i18n";
import type { RaceView, RoomView, Standing } from "../../../protocol";
import { ranked } from "../../../session/standings";
import { Avatar } from "../../../ui/Avatar";
import { Icon } from "../../../ui/Icon";
import { KIND_NAMES, ordinal, resultOf, tieBreak } from "../../../ui/words";
import { outcomeOf } from "../race/Tracks";
import type { HeatMarks } from "./heat";

/** How many stand on steps. Any others are listed under them. */
const STEPS = 4;

/** The final places, best first. */
export function Podium({ room, race, mine }: { room: RoomView; race: RaceView; mine: number }) {
  const racers: (Standing & HeatMarks & { seat: number })[] = ranked(race.racers);

  // A ghost does not say why its game stopped.
  const isRound = room.occasion.kind === "round";
  const steps = racers.length > STEPS ? 3 : racers.length;
  return (
    <ol class="results-places" aria-label={t("Results")} data-steps={steps}>
      {racers.map((racer, index) => {
        const solved = racer.status === "won";
        const place = racers.length > 1 && !racer.absent ? racer.place : undefined;
        const notes = [
          racer.void && t("Not counted"),
          KIND_NAMES[racer.kind],
          racer.absent ? t("No-show") : !solved && !isRound && outcomeOf(racer),
          tieBreak(racer, racers),
        ];
        return (
          <li
            key={racer.seat}
            class={`${index < steps ? "results-step" : "results-row"}${racer.seat === mine ? " mine" : ""}`}
            data-place={racer.void ? undefined : place}
          >
            {place === 1 && solved && !racer.void && <Icon name="crown" />}
            <Avatar player={racer} />
            <bdi class="truncate">{(room.members.find(({ id }) => id === racer.id) ?? racer).name}</bdi>
            <div class="results-score">
              <span class="results-place">{place && ordinal(place)}</span>
              <strong class="numeric">{resultOf(racer)}</strong>
              <small>{notes.filter(Boolean).join(" · ")}</small>
            </div>
          </li>
        );
      })}
    </ol>
  );
}
