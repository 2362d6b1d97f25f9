/** Moves that the table makes for its player. */

import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Board, finishingMoves, type Position } from "../rules";
import { preferences } from "../ui/preferences";
import { safeMove } from "./choices";
import { useStable } from "./useStable";

const AUTOPLAY_MS = 110;

/** Whether draws and foundation moves alone would win. It asks once a position, so a refusal cannot loop. */
export function useFinish(board: Board, enabled: boolean, onFinish: () => void): boolean {
  const finishing = useMemo(() => enabled && finishingMoves(board) !== null, [board, enabled]);
  const asked = useRef<Position | null>(null);
  useLayoutEffect(() => {
    if (!finishing || asked.current === board.position) return;
    asked.current = board.position;
    onFinish();
  }, [finishing]);
  return finishing;
}

/** Offers a safe move again and again until it is played. After an undo it waits for the player's next move. */
export function useAutoplay(board: Board, enabled: boolean, offer: (move: string) => void): void {
  const safe = enabled && preferences.autoplay.value && board.lastMove !== "U" ? safeMove(board) : null;
  const offerSafe = useStable(() => safe && offer(safe));
  useEffect(() => {
    if (!safe) return undefined;
    const timer = setInterval(offerSafe, AUTOPLAY_MS);
    return () => clearInterval(timer);
  }, [safe]);
}
