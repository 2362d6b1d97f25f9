/** A heat's room does not know who came or how a tie was settled, so its results are read from the bracket. */

import type { Bracket, Occasion } from "../../../protocol";

export interface HeatMarks {
  /** A no-show. */
  absent?: boolean;
  /** Placed by seed. */
  tied?: boolean;
  champion?: boolean;
}

/** `racers`, which are by seat, with the bracket's places. Any other race's are returned as they are. */
export function asInBracket<Racer extends { place: number }>(
  racers: readonly Racer[],
  occasion: Occasion,
  bracket: Bracket | undefined,
): readonly (Racer & HeatMarks)[] {
  if (occasion.kind !== "heat" || !bracket) return racers;
  const heat = bracket.stages[occasion.stage - 1]?.heats[(occasion.heat ?? 1) - 1];
  const decides = bracket.winner !== null && occasion.stage === bracket.stages.length;
  return racers.map((racer, seat) => {
    const row = heat?.racers.find((each) => each.seat === seat);
    if (!row?.place) return racer;
    const absent = row.status === "absent";
    // If nobody came, nobody goes through, and the best seed wins.
    const champion = decides && (row.through || (absent && row.name === bracket.winner));
    return { ...racer, place: row.place, absent, tied: row.tied, champion };
  });
}
