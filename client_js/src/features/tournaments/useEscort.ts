import { useEffect, useLayoutEffect } from "preact/hooks";
import { session } from "../../session";
import { stored } from "../../storage";
import { enterRoom } from "../rooms/room/enter";
import { entered } from "./entered";
import { RETRY_MS, type Tournament } from "./useTournament";

/** A hidden tab leaves the seat to one that is being looked at. */
const HIDDEN_WAIT_MS = 1500;
const STAGES_KEPT = 10;

/** The stages that this browser has been taken to. Whoever comes back from one may stay. */
const taken = stored<string[]>("tournament-stages", []);

export const goToHeat = (tournament: string): Promise<void> =>
  session.request("heat", { tournament }).then(({ code }) => enterRoom({ code }));

/** Takes an entrant to their heat as each stage starts. */
export function useEscort({ bracket, news }: Tournament): void {
  const { id } = bracket;
  const me = session.player.value?.id;
  const isIn = bracket.phase !== "finished" && bracket.entrants.some(({ player }) => player === me);
  useLayoutEffect(() => {
    if (isIn) entered.value = id;
    else if (entered.peek() === id) entered.value = null;
  }, [isIn]);
  // The bracket may lag, so the server is asked whether there is a heat.
  const stage = me && news?.stage ? `${id} ${news.stage} ${me}` : null;
  useEffect(() => {
    if (!stage) return;
    const go = () => {
      if (taken.peek().includes(stage)) return;
      taken.value = [...taken.peek().slice(-STAGES_KEPT), stage];
      goToHeat(id).catch(({ code }) => {
        if (code !== "unavailable") return;
        taken.value = taken.peek().filter((other) => other !== stage);
        timer = setTimeout(go, RETRY_MS);
      });
    };
    let timer = setTimeout(go, document.hidden ? HIDDEN_WAIT_MS : 0);
    return () => clearTimeout(timer);
  }, [stage]);
}
