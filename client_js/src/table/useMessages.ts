/** What the table tells its player: notices on the felt, and words for a screen reader. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Board, isFoundation, rank, readTransfer } from "../rules";
import { sounds } from "./sounds";
import { isUndealt } from "./sprites";
import { news, TURNING } from "./words";

export interface Message {
  readonly text: string;
  /** Tells a repeat from the message before it, so that it is shown and spoken again. */
  readonly id: number;
}

const TURN_WAIT_MS = 500;

let lastId = 0;
const message = (text: string): Message => ({ text, id: ++lastId });

/** The news of an `automatic` move is added to what was said last, which a screen reader may not have read yet. */
export function useMessages(board: Board, automatic: boolean) {
  const [notice, setNotice] = useState<Message | null>(null);
  const [spoken, setSpoken] = useState<Message[]>([]);

  useEffect(() => {
    if (!notice) return undefined;
    const timer = setTimeout(() => setNotice(null), 2000 + 50 * notice.text.length);
    return () => clearTimeout(timer);
  }, [notice]);

  const boards = useRef<{ now: Board; before?: Board }>({ now: board });
  if (boards.current.now.moves !== board.moves) boards.current = { now: board, before: boards.current.now };
  const latest = isUndealt(board) ? "" : news(board, boards.current.before);
  // The news comes a little late, and must not talk over an answer that the player has had since.
  const pending = useMemo(() => ({ overtaken: false }), [latest, board.moves]);
  useEffect(() => {
    const tell = () =>
      pending.overtaken || setSpoken((said) => [...(automatic ? said : []), message(latest)]);
    // A turning card is usually named in a moment, and one sentence is better than two.
    const timer = setTimeout(tell, latest.includes(TURNING) ? TURN_WAIT_MS : 0);
    return () => clearTimeout(timer);
  }, [pending]);

  useEffect(() => {
    if (latest) soundOf(board.lastMove);
  }, [board.moves, latest === ""]);

  return {
    notice,
    spoken,
    show: (text: string | null) => setNotice(text === null ? null : message(text)),
    say(text: string) {
      pending.overtaken = true;
      setSpoken([message(text)]);
    },
  };
}

function soundOf(move: string | null): void {
  const transfer = readTransfer(move ?? "");
  if (move === null || move === "R") sounds.shuffle();
  else if (move === "D") sounds.draw();
  else if (transfer && isFoundation(transfer.target)) sounds.bank(rank(transfer.card));
  else sounds.place();
}
