/** Whom to show. */

import type { Standing, Story } from "../../../protocol";
import { openSlip } from "./story";

export interface Shot {
  seat: number;
  why: "won" | "finishing" | "slipped" | "leading";
  /** When it was cut to, on the scene's clock. */
  since: number;
}

export interface Scene {
  /** Those whose boards can be shown. */
  racers: readonly (Pick<Standing, "status" | "progress" | "ms"> & { seat: number })[];
  story: Story;
  /** The race clock, as of the boards. */
  clock: number;
  /** How far word of a slip is behind the boards. */
  lag: number;
}

export const SHORTEST_SHOT_MS = 4000;
const WIN_SHOWN_MS = 7000;
const SLIP_SHOWN_MS = 9000;
const FINISHING = 80;
/** The points by which a rival must be ahead to take the picture. */
const MARGIN = 3;

/** The shot that follows `shot`. It never cuts twice in quick succession, nor between two who are level. */
export function nextShot(shot: Shot | null, scene: Scene): Shot | null {
  const wanted = bestShot(shot?.seat, scene);
  if (!wanted) return null;
  if (!shot || !scene.racers.some(({ seat }) => seat === shot.seat)) return { ...wanted, since: scene.clock };
  if (wanted.seat === shot.seat) return { ...shot, why: wanted.why };
  return scene.clock - shot.since < SHORTEST_SHOT_MS ? shot : { ...wanted, since: scene.clock };
}

function bestShot(
  shown: number | undefined,
  { racers, story, clock, lag }: Scene,
): Omit<Shot, "since"> | null {
  const slipOf = ({ seat }: { seat: number }) => openSlip(story, seat);
  const priority = ({ seat, progress }: Scene["racers"][number]) =>
    progress + (seat === shown ? MARGIN - 0.5 : 0);
  const byPriority = racers.toSorted((one, other) => priority(other) - priority(one));
  const racing = byPriority.filter(({ status }) => status === "racing");
  const stillWinnable = racing.filter((racer) => !slipOf(racer));
  const slipped = racing.filter((racer) => clock - lag - (slipOf(racer)?.ms ?? -Infinity) < SLIP_SHOWN_MS);
  const winners = racers.filter(({ status }) => status === "won").toSorted((one, other) => one.ms - other.ms);
  const candidates = [
    ["won", winners.find(({ ms }) => clock - ms < WIN_SHOWN_MS)],
    ["finishing", stillWinnable.find((racer) => priority(racer) >= FINISHING)],
    ["slipped", slipped.find(({ seat }) => seat === shown) ?? slipped[0]],
    ["leading", stillWinnable[0] ?? racing[0] ?? winners[0] ?? byPriority[0]],
  ] as const;
  const [why, racer] = candidates.find(([, racer]) => racer) ?? [];
  return why && racer ? { seat: racer.seat, why } : null;
}
