/** Moves that the table makes for its player. */

import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Board, finishingMoves, type Position } from "../rules";
import { preferences } from "../ui/preferences";
import { automaticMove } from "./choices";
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

/** Offers the table's own move again and again until it is played. */
export function useAutoplay(board: Board, enabled: boolean, offer: (move: string) => void): void {
  const move = enabled ? automaticMove(board, preferences.autoplay.value) : null;
  const offerMove = useStable(() => move && offer(move));
  useEffect(() => {
    if (!move) return undefined;
    const timer = setInterval(offerMove, AUTOPLAY_MS);
    return () => clearInterval(timer);
  }, [move]);
}
