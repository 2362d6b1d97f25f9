import { useMemo } from "preact/hooks";
import { t } from "../../../i18n";
import type { Replay, ReplayRacer } from "../../../protocol";
import { colourOf } from "../../../ui/Avatar";
import { KIND_NAMES, movesMade, tieBreak } from "../../../ui/words";
import type { HeatMarks } from "../../rooms/results/heat";
import { extended, type Run, unplayed } from "./run";

export interface Seat extends ReplayRacer, HeatMarks {
  seat: number;
  /** For its avatar. No two seats have the same. */
  id: string;
  run: Run;
  /** The classes that give its colour, from `useColoured`. */
  className: string;
}

/** In order of place. */
export function seatsOf({ game, cards, racers }: Replay): Seat[] {
  return racers
    .map((racer, seat) => ({
      ...racer,
      seat,
      id: `${racer.kind === "ghost" ? "ghost:" : ""}${racer.player ?? seat}`,
      run: extended(unplayed(game, cards), racer.steps),
      className: "colour-none",
    }))
    .sort((a, b) => a.place - b.place);
}

/** The seats in their players' colours, which arrive after the race does and may change. */
export function useColoured(seats: Seat[]): Seat[] {
  return useMemo(() => {
    const bySeat = seats.toSorted((a, b) => a.seat - b.seat);
    return seats.map((seat) => ({ ...seat, className: colourOf(seat.id, bySeat) }));
  }, [seats, seats.map(({ id }) => colourOf(id)).join()]);
}

const ENDINGS: Partial<Record<Seat["status"], string>> = {
  lost: t("Out of moves"),
  resigned: t("Resigned"),
  unfinished: t("Unfinished"),
};

/** `Ghost · Resigned · 41 moves`. */
export function detailOf(seat: Seat, seats: Seat[]): string {
  const kind = KIND_NAMES[seat.kind];
  const ending = seat.absent ? t("No-show") : seat.removed ? t("Removed") : ENDINGS[seat.status];
  const parts = [seat.void && t("Not counted"), kind, ending, movesMade(seat), tieBreak(seat, seats)];
  return parts.filter(Boolean).join(" · ");
}
