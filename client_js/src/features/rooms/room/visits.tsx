/** What this browser remembers of the rooms that it has been in. */

import { useEffect, useLayoutEffect } from "preact/hooks";
import { t } from "../../../i18n";
import type { Settings } from "../../../protocol";
import { session } from "../../../session";
import { getJson, route } from "../../../session/api";
import type { Subscription } from "../../../session/subscription";
import { stored } from "../../../storage";
import { currentUrl } from "../../../ui/router";
import { enterRoom } from "./enter";
import { isAttempt } from "./words";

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
const readyIn = stored<string | null>("ready-in", null, "tab");

/** Newest first. */
export const visitsOf = (player: string | undefined): Visit[] =>
  visits.value.filter((visit) => visit.player === player && Date.now() - visit.at < ROOM_LASTS_MS);

export function useVisit(subscription: Subscription): void {
  const [room, me, code] = [subscription.room.value, subscription.me.value, subscription.invite.value?.code];
  useLayoutEffect(() => {
    if (!room || !code || !me) return;
    readyIn.value = me.ready && room.phase === "lobby" ? code : null;
    const others = room.members.filter(({ id, kind }) => id !== me.id && kind === "person");
    // A game alone leaves nothing to come back to, but a listed room must stop naming those who have left.
    const namesOthers = visits.peek().some((visit) => visit.code === code && visit.others.length);
    if (!others.length && !namesOthers && (room.race || isAttempt(room))) return;
    const names = others.map(({ name }) => name);
    const visit = { code, player: me.id, game: room.settings.game, others: names, at: Date.now() };
    visits.value = [visit, ...visits.peek().filter((other) => other.code !== code)].slice(0, MOST_VISITS);
  }, [room, code]);
}

const NOTICE_LASTS_MS = 3_600_000;
const POLL_MS = 1000;

/** A room in which a race or other people await this player. */
export const activeRoom = stored<{ code: string; player?: string; since: number } | null>("room", null);

/** Someone who is ready is in the race when it starts, so they are taken back for it. */
function useReturnForStart(code: string | null): void {
  useEffect(() => {
    if (!code) return;
    let wanted = true;
    const poll = async () => {
      const room = await getJson(route("api/rooms/{code}", { code })).catch((error) => {
        if (error.status === 404) readyIn.value = null;
      });
      if (!wanted) return;
      if (room?.phase === "finished") readyIn.value = null;
      else if (room && room.phase !== "lobby") enterRoom({ code });
      else timer = setTimeout(poll, POLL_MS);
    };
    let timer = setTimeout(poll);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [code]);
}

/** For whoever wandered off to the leaderboards, or closed the tab. */
export function ReturnNotice() {
  const room = activeRoom.value?.player === session.player.value?.id ? activeRoom.value : null;
  const away = !/^[rw]\//.test(currentUrl.value.path);
  const ready = away && room?.code === readyIn.value;
  useReturnForStart(ready ? readyIn.value : null);
  if (!room || Date.now() - room.since > NOTICE_LASTS_MS || !away) return null;
  const dismiss = () => {
    activeRoom.value = null;
  };
  return (
    <div class="room-way-back notice gold row">
      <p>
        {ready
          ? t("You are ready, and will be taken back when the race starts.")
          : t("You still have a place in a room.")}
      </p>
      <button type="button" class="button small" onClick={() => enterRoom({ code: room.code })}>
        {t("Go back")}
      </button>
      <button type="button" class="button quiet small" aria-label={t("Dismiss")} onClick={dismiss}>
        ✕
      </button>
    </div>
  );
}
