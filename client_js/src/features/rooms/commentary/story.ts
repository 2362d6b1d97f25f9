/** A race's story, as the server's commentary builds it up. */

import type { Commentary, Moment, Outlook, Story } from "../../../protocol";

export const UNTOLD: Story = { outlooks: [], moments: [], chart: [] };

const OUTLOOKS_KEPT = 1000;
const MOMENTS_KEPT = 100;

export function continued(story: Story, { whole, story: news }: Commentary): Story {
  if (whole) return news;
  return {
    outlooks: [...story.outlooks, ...news.outlooks].slice(-OUTLOOKS_KEPT),
    moments: [...story.moments, ...news.moments].slice(-MOMENTS_KEPT),
    chart: [...story.chart, ...news.chart],
  };
}

/** The story as it stood `ms` into the race. */
export function toldBy(story: Story, ms: number): Story {
  const past = <Told extends { ms: number }>(all: Told[]) => all.filter((told) => told.ms <= ms);
  return { ...story, moments: past(story.moments), chart: past(story.chart) };
}

/** The latest word on a board that has had `moves` moves. */
export const outlookOf = ({ outlooks }: Story, seat: number, moves: number): Outlook | undefined =>
  outlooks.findLast((outlook) => outlook.seat === seat && outlook.moves <= moves);

/** The verdict that holds for a board after `moves`. A lost game stays lost until an undo or a restart. */
export function verdictOn(story: Story, seat: number, moves: readonly string[]): Outlook | undefined {
  const outlook = outlookOf(story, seat, moves.length);
  const since = moves.slice(outlook?.moves);
  const stillLost = outlook?.verdict === "unwinnable" && !since.some((move) => move === "U" || move === "R");
  return stillLost || !since.length ? outlook : undefined;
}

/** The slip that a racer has not yet come back from, as far as anyone has been told. */
export function openSlip({ moments }: Story, seat: number): Moment | undefined {
  const turns = moments.filter((moment) => moment.seat === seat && moment.kind !== "lead");
  const last = turns.toSorted((one, other) => one.ms - other.ms).at(-1);
  return last?.kind === "slip" ? last : undefined;
}
