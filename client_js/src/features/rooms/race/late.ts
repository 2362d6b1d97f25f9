/** The end of a race, for a racer who is offline when it comes. */

import { effect } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { session } from "../../../session";
import { textOf } from "../../../session/seat";
import type { Subscription } from "../../../session/subscription";
import { lateGame } from "../../games/saved";

/** Whether the server's clock has reached `deadline`. It needs no word from the server. */
export function useOverdue(deadline: number): boolean {
  const [passed, setPassed] = useState<number>();
  useEffect(() => {
    // A sleeping phone stops its timers, so one long timer would come late.
    const timer = setInterval(() => session.clock.now() >= deadline && setPassed(deadline), 250);
    return () => clearInterval(timer);
  }, [deadline]);
  return passed === deadline;
}

/** Keeps moves that are still waiting at the end, which the server will refuse, for Play on. */
export function useLateMoves(subscription: Subscription, overdue: boolean): void {
  useEffect(
    () =>
      effect(() => {
        if (!overdue && !subscription.room.value?.race?.ended) return;
        const seat = subscription.ownGame.seat.value;
        if (!seat || seat.acked === seat.played.length) return;
        lateGame.value = { race: seat.race, seat: seat.index, moves: textOf(seat.played) };
      }),
    [subscription, overdue],
  );
}
