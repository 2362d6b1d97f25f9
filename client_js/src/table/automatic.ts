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

/**
 * Plays safe cards while `mayPlay` allows, which is asked again until it does.
 * Returns whether the board's last move was one of these.
 */
export function useAutoplay(board: Board, mayPlay: () => boolean, onMove: (move: string) => void): boolean {
  const move = automaticMove(board, preferences.autoplay.value);
  const playedFrom = useRef<Position | null>(null);
  const tryMove = useStable(() => {
    if (!move || !mayPlay()) return;
    playedFrom.current = board.position;
    onMove(move);
  });
  useEffect(() => {
    if (!move) return undefined;
    const timer = setInterval(tryMove, AUTOPLAY_MS);
    return () => clearInterval(timer);
  }, [move]);
  return board.earlier?.position === playedFrom.current && board.undone === null;
}
