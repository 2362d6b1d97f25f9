/** What this browser remembers of the rooms that it has been in. */

import { useLayoutEffect } from "preact/hooks";
import type { Settings } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { stored } from "../../../storage";
import { isAttempt } from "./occasions";

/** The server closes a room after this long without a change. */
const ROOM_LASTS_MS = 48 * 3_600_000;
const MOST_VISITS = 5;

export interface Visit {
  code: string;
  player: string;
  game: Settings["game"];
  others: string[];
  at: number;
}

const visits = stored<readonly Visit[]>("visits", []);

/** The room in which this tab said that it is ready. Other tabs must not answer for it. */
export const readyIn = stored<string | null>("ready-in", null, "tab");

/** Newest first. */
export const visitsOf = (player: string | undefined): Visit[] =>
  visits.value.filter((visit) => visit.player === player && Date.now() - visit.at < ROOM_LASTS_MS);

export function useVisit(subscription: Subscription): void {
  const [room, me, code] = [subscription.room.value, subscription.me.value, subscription.invite.value?.code];
  useLayoutEffect(() => {
    if (!room || !code || !me) return;
    readyIn.value = me.ready && room.phase === "lobby" ? code : null;
    const others = room.members.filter(({ id, kind }) => id !== me.id && kind === "person");
    // A game alone leaves nothing to come back to.
    if (!others.length && (room.race || isAttempt(room))) return;
    const names = others.map(({ name }) => name);
    const visit = { code, player: me.id, game: room.settings.game, others: names, at: Date.now() };
    visits.value = [visit, ...visits.peek().filter((other) => other.code !== code)].slice(0, MOST_VISITS);
  }, [room, code]);
}
