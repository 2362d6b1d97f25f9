import { useEffect } from "preact/hooks";
import { session } from "../../session";
import { kept } from "../../session/storage";
import { enterRoom } from "../play/room/enter";
import { entered } from "./entered";
import type { Tournament } from "./useTournament";

/** A hidden tab leaves the seat to one that is being looked at. */
const HIDDEN_WAIT_MS = 1500;

/** The stage that this browser was last taken to. Whoever comes back from it may stay. */
const taken = kept<string | null>("tournament-stage", null);

export const goToHeat = (tournament: string): Promise<void> =>
  session.request("heat", { tournament }).then(({ code }) => enterRoom({ code }));

/** Takes an entrant to their heat as each stage starts. */
export function useEscort({ bracket, news }: Tournament): void {
  const { id } = bracket;
  const me = session.player.value?.id;
  const isIn = bracket.phase !== "finished" && bracket.entrants.some(({ player }) => player === me);
  useEffect(() => {
    if (isIn) entered.value = id;
    else if (entered.peek() === id) entered.value = null;
  }, [isIn]);
  // The bracket may lag, so the server is asked whether there is a heat.
  const stage = me && news?.stage ? `${id} ${news.stage} ${me}` : null;
  useEffect(() => {
    if (!stage) return;
    const go = () => {
      if (taken.peek() === stage) return;
      taken.value = stage;
      goToHeat(id).catch(({ code }) => {
        if (code !== "forbidden") taken.value = null;
      });
    };
    const timer = setTimeout(go, document.hidden ? HIDDEN_WAIT_MS : 0);
    return () => clearTimeout(timer);
  }, [stage, taken.value]);
}
