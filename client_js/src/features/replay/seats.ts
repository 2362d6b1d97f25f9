import type { RecordedRace, RecordedRacer } from "../../protocol/shapes";
import { counted, raceTime } from "../../ui/words";
import { extended, type Run, unplayed } from "./run";

export interface Seat extends RecordedRacer {
  seat: number;
  run: Run;
  /** The class that gives its colour. */
  look: string;
}

const COLOURS = 8;

/** In order of place. */
export function seatsOf({ game, cards, racers }: RecordedRace): Seat[] {
  return racers
    .map((racer, seat) => ({
      ...racer,
      seat,
      run: extended(unplayed(game, cards), racer.steps),
      look: `seat-${seat % COLOURS}`,
    }))
    .sort((a, b) => a.place - b.place);
}

export const resultOf = ({ status, ms, best }: Seat): string =>
  status === "won" ? raceTime(ms) : counted(best, "card");

const ENDINGS: Partial<Record<Seat["status"], string>> = {
  lost: "Out of moves",
  resigned: "Resigned",
  unfinished: "Unfinished",
};

/** `Ghost · Resigned · 41 moves`. */
export function detailOf(seat: Seat): string {
  const kind = { person: null, bot: "Bot", ghost: "Ghost" }[seat.kind];
  const parts = [seat.void && "Struck off", kind, ENDINGS[seat.status], counted(seat.moves, "move")];
  return parts.filter(Boolean).join(" · ");
}
