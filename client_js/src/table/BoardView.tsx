import { useRef } from "preact/hooks";
import { t } from "../i18n";
import { type Board, banked, GAMES } from "../rules";
import { Cards } from "./Cards";
import { marksFor } from "./marks";
import { useGeometry } from "./useGeometry";
import { tableWords } from "./words";

interface Props {
  board: Board;
  /** A move to point out, in notation. */
  highlight?: string | null | undefined;
}

/** Someone's game, to look at. */
export function BoardView({ board, highlight }: Props) {
  const felt = useRef<HTMLDivElement>(null);
  const geometry = useGeometry(felt, board.game);
  const label = `${t("{count} of 52 cards on the foundations.", { count: banked(board.position) })} ${tableWords(board)}`;
  return (
    <div
      ref={felt}
      class={highlight ? "board felt numbered" : "board felt"}
      data-alternating={!GAMES[board.game].buildsInSuit || undefined}
      role="img"
      aria-label={label}
    >
      {geometry && <Cards board={board} geometry={geometry} marks={marksFor(board, highlight)} />}
    </div>
  );
}
