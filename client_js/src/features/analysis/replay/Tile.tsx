import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { t } from "../../../i18n";
import type { Story } from "../../../protocol";
import { type Board, banked, DECK_SIZE, isWon } from "../../../rules";
import { BoardView, moveWords } from "../../../table";
import { Chances } from "../../rooms/commentary/Chances";
import { outlookOf } from "../../rooms/commentary/story";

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
  /** For a game that was played in a race. */
  told?: { story: Story; seat: number } | undefined;
  /** Whether a screen reader should read each new caption out. */
  spoken?: boolean;
}

export function Tile({ board, look, children, note, told, spoken }: Props) {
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
      {told && <Chances outlook={isWon(position) ? undefined : outlookOf(told.story, told.seat, moves)} />}
      <figcaption class="truncate" aria-live={spoken ? "polite" : "off"}>
        {note ? `${note.label}: ${moveWords(note.move)}` : caption}
      </figcaption>
    </figure>
  );
}
