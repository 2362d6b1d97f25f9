/** A race's story, as the server's commentary builds it up. */

import { useEffect, useState } from "preact/hooks";
import type { Commentary, Moment, Outlook, Story } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";

export const EMPTY_STORY: Story = { outlooks: [], moments: [], chart: [] };

const OUTLOOKS_KEPT = 1000;
const MOMENTS_KEPT = 100;

function withCommentary(story: Story, { whole, story: news }: Commentary): Story {
  if (whole) return news;
  return {
    outlooks: [...story.outlooks, ...news.outlooks].slice(-OUTLOOKS_KEPT),
    moments: [...story.moments, ...news.moments].slice(-MOMENTS_KEPT),
    chart: [...story.chart, ...news.chart],
  };
}

/** The story as it stood `ms` into the race. */
export function storyAt(story: Story, ms: number): Story {
  const past = <RaceStory extends { ms: number }>(all: RaceStory[]) =>
    all.filter((stories) => stories.ms <= ms);
  return { ...story, moments: past(story.moments), chart: past(story.chart) };
}

/** The latest word on a board that has had `moves` moves. */
const outlookOf = ({ outlooks }: Story, seat: number, moves: number): Outlook | undefined =>
  outlooks.findLast((outlook) => outlook.seat === seat && outlook.moves <= moves);

const goesBack = (move: string) => move === "U" || move === "R";

/** The verdict that holds for a board after `moves`. A lost game stays lost until an undo or a restart. */
export function verdictOn(story: Story, seat: number, moves: readonly string[]): Outlook | undefined {
  const outlook = outlookOf(story, seat, moves.length);
  const since = moves.slice(outlook?.moves);
  const stillLost = outlook?.verdict === "unwinnable" && !since.some(goesBack);
  return stillLost || !since.length ? outlook : undefined;
}

/** The same for a replay, which knows all of `moves`: a board that led on to a winnable one was winnable too. */
export function verdictInReplay(story: Story, seat: number, moves: readonly string[], shown: number) {
  const next = story.outlooks.find((outlook) => outlook.seat === seat && outlook.moves >= shown);
  const ledOn = next?.verdict === "winnable" && !moves.slice(shown, next.moves).some(goesBack);
  return ledOn ? next : verdictOn(story, seat, moves.slice(0, shown));
}

/** The slip that a racer has not yet come back from, as far as anyone has been told. */
export function openSlip({ moments }: Story, seat: number): Moment | undefined {
  const events = moments.filter((moment) => moment.seat === seat && moment.kind !== "lead");
  const last = events.toSorted((one, other) => one.ms - other.ms).at(-1);
  return last?.kind === "slip" ? last : undefined;
}

interface RaceStory {
  race: string;
  story: Story;
  /** How far the outlooks are behind the race, in milliseconds. */
  late: number;
}

/** The stories of the room's latest two races: the finish of one may still be on screen as the next starts. */
export function useCommentary(subscription: Subscription): readonly RaceStory[] {
  const [stories, setStories] = useState<RaceStory[]>([]);
  useEffect(() => {
    subscription.onCommentary = (push) =>
      setStories((all) => {
        const story = withCommentary(all.find(({ race }) => race === push.race)?.story ?? EMPTY_STORY, push);
        const other = all.filter(({ race }) => race !== push.race).slice(-1);
        return [...other, { race: push.race, story, late: push.late }];
      });
  }, [subscription]);
  // Each entry to the room makes a new invite, and needs a new request. The boards are of use without it.
  const entry = subscription.invite.value;
  useEffect(() => {
    if (entry) subscription.session.ask("follow_commentary", {}, { resolve() {}, reject() {} });
  }, [entry]);
  return stories;
}
