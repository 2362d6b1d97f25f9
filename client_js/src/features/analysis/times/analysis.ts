/** Where a game's time went, worked out from its moves and their times. */

import { progress } from "../../../rules/progress";
import { boardAfter, type Run, timeAfter } from "../replay/run";

/** A part of a game. It begins from the position after `from` moves. */
export interface Stretch {
  from: number;
  moves: number;
  ms: number;
}

export interface Lead {
  ms: number;
  /** How many moves the player had made by then. */
  moves: number;
  /** The player's progress less the rival's. */
  points: number;
}

const stretch = (run: Run, from: number, to: number): Stretch => ({
  from,
  moves: to - from,
  ms: timeAfter(run, to) - timeAfter(run, from),
});

export const longestFirst = (stretches: Stretch[]): Stretch[] => stretches.toSorted((a, b) => b.ms - a.ms);

export const totalMs = (stretches: Stretch[]): number => stretches.reduce((sum, { ms }) => sum + ms, 0);

/** The last pause runs from the last move until the game stopped. */
export function longestPauses(run: Run, stoppedMs: number): Stretch[] {
  const from = run.steps.length;
  const last = { from, moves: 0, ms: stoppedMs - timeAfter(run, from) };
  return longestFirst([...run.steps.map((_, move) => stretch(run, move, move + 1)), last])
    .filter(({ ms }) => ms > 0)
    .slice(0, 3);
}

/** Moves that an undo or a restart took back, together with the taking back. */
export function takenBack(run: Run): Stretch[] {
  const standing: number[] = [];
  let detours: Stretch[] = [];
  run.steps.forEach(([, move], index) => {
    if (move !== "U" && move !== "R") {
      standing.push(index);
      return;
    }
    const from = move === "U" ? (standing.pop() ?? index) : (standing.splice(0)[0] ?? index);
    detours = [...detours.filter((inner) => inner.from < from), stretch(run, from, index + 1)];
  });
  return detours;
}

/** Draws that went all the way round the stock, back to where they began. */
export function wastedPasses(run: Run): Stretch[] {
  const passes: Stretch[] = [];
  // While only draws are made, the size of the stock tells positions apart.
  let reachedAt = new Map<number, number>();
  for (let moves = 0; moves <= run.steps.length; moves++) {
    if (run.steps[moves - 1]?.[1] !== "D") reachedAt = new Map();
    const left = boardAfter(run, moves).position.stock.length;
    const before = reachedAt.get(left);
    if (before !== undefined) {
      passes.push(stretch(run, before, moves));
      reachedAt = new Map();
    }
    reachedAt.set(left, moves);
  }
  return passes;
}

/** The gap at the start, and after each moment in which either of them moved. */
export function leadsOver(mine: Run, theirs: Run): Lead[] {
  const times = [...new Set([0, ...[...mine.steps, ...theirs.steps].map(([ms]) => ms)])].sort(
    (a, b) => a - b,
  );
  const movesBy = ({ steps }: Run, from: number, ms: number) => {
    let moves = from;
    while ((steps[moves]?.[0] ?? Number.POSITIVE_INFINITY) <= ms) moves++;
    return moves;
  };
  let [moves, rivals] = [0, 0];
  return times.map((ms) => {
    moves = movesBy(mine, moves, ms);
    rivals = movesBy(theirs, rivals, ms);
    return { ms, moves, points: progress(boardAfter(mine, moves)) - progress(boardAfter(theirs, rivals)) };
  });
}

/** Where the lead began its deepest fall while the player was still playing, as an index into `leads`. */
export function turningPoint(leads: Lead[]): number {
  const end = leads.findIndex(({ moves }) => moves === leads.at(-1)?.moves);
  const pointsAt = (index: number) => leads[index]?.points ?? 0;
  let [peak, worst, deepest] = [0, 0, 0];
  for (let index = 0; index <= end; index++) {
    if (pointsAt(index) >= pointsAt(peak)) peak = index;
    if (pointsAt(peak) - pointsAt(index) > deepest)
      [worst, deepest] = [peak, pointsAt(peak) - pointsAt(index)];
  }
  return worst;
}
