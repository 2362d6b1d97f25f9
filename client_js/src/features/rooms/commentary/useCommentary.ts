import { useEffect, useState } from "preact/hooks";
import type { Story } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { continued, UNTOLD } from "./story";

interface Told {
  race: string;
  story: Story;
  /** How far the outlooks are behind the race, in milliseconds. */
  late: number;
}

/** The stories of the room's latest two races: the finish of one may still be on screen as the next starts. */
export function useCommentary(subscription: Subscription): readonly Told[] {
  const [told, setTold] = useState<Told[]>([]);
  useEffect(() => {
    subscription.onCommentary = (push) =>
      setTold((all) => {
        const story = continued(all.find(({ race }) => race === push.race)?.story ?? UNTOLD, push);
        const other = all.filter(({ race }) => race !== push.race).slice(-1);
        return [...other, { race: push.race, story, late: push.late }];
      });
  }, [subscription]);
  // Each entry to the room makes a new invite, and needs a new request. The boards are of use without it.
  const entry = subscription.invite.value;
  useEffect(() => {
    if (entry) subscription.session.ask("follow_commentary", {}, { resolve() {}, reject() {} });
  }, [entry]);
  return told;
}
