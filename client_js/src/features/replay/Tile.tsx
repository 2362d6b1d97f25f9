import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { t } from "../../i18n";
import { type Board, banked, DECK_SIZE, isWon } from "../../rules";
import { BoardView, moveWords } from "../../table";

/** Points out a move that is yet to be played. */
export interface Note {
  tone: "mistake" | "better";
  move: string;
  label: string;
}

interface Props {
  board: Board;
  look: string;
  /** Whose game it is. */
  children: ComponentChildren;
  note?: Note | undefined;
  /** Whether a screen reader should read each new caption out. */
  spoken?: boolean;
}

export function Tile({ board, look, children, note, spoken }: Props) {
  const { lastMove, moves, position } = board;
  const caption =
    lastMove === null
      ? t("The deal")
      : t("Move {number}: {move}", { number: moves, move: moveWords(lastMove) });
  const highlight = note?.move ?? (isWon(position) ? null : lastMove);
  // One move changes one board of up to sixteen.
  const view = useMemo(() => <BoardView board={board} highlight={highlight} />, [board, highlight]);
  return (
    <figure class={`replay-tile felt ${look}`} data-tone={note?.tone} data-moves={moves}>
      <div class="replay-who">
        {children}
        <span class={isWon(position) ? "replay-count won numeric" : "replay-count numeric"}>
          {banked(position)}/{DECK_SIZE}
        </span>
      </div>
      {view}
      <figcaption class="truncate" aria-live={spoken ? "polite" : "off"}>
        {note ? `${note.label}: ${moveWords(note.move)}` : caption}
      </figcaption>
    </figure>
  );
}
