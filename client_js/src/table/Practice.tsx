import { useState } from "preact/hooks";
import { t } from "../i18n";
import { finishingMoves, type GameId, isWon, type Known, play, replay } from "../rules";
import { Table } from "./Table";

interface Props {
  game: GameId;
  /** The whole deal, by slot. */
  cards: Known;
  /** The moves that lead to where practice begins. */
  moves: readonly string[];
}

/** A game that is played in this page alone and counts for nothing. */
export function Practice(props: Props) {
  return <PracticeGame key={[props.game, props.cards, props.moves].join()} {...props} />;
}

function PracticeGame({ game, cards, moves }: Props) {
  const [board, setBoard] = useState(() => replay(game, cards, moves));
  return (
    <Table
      board={board}
      onMove={(move) => setBoard(play(board, move))}
      onFinish={() => setBoard((finishingMoves(board) ?? []).reduce(play, board))}
      undo
      locked={false}
      hint={null}
    >
      {isWon(board.position) && <strong class="table-solved">{t("Solved!")}</strong>}
    </Table>
  );
}
