import type { Bracket, Occasion, RaceView, Standing } from "../../../protocol";
import { useTournament } from "../../../session/tournament";
import { asInBracket, type HeatMarks } from "./heat";

/** A finished race's standings as every screen should show them, and its tournament's bracket if it has one. */
export function useResult(
  occasion: Occasion,
  race: RaceView | null,
): { racers: readonly (Standing & HeatMarks)[]; bracket?: Bracket } {
  const bracket = useTournament("tournament" in occasion ? occasion.tournament : null).tournament?.bracket;
  return { racers: asInBracket(race?.racers ?? [], occasion, bracket), bracket };
}
