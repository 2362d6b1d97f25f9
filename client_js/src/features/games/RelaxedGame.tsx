import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n";
import { type Board, finishingMoves, isWon } from "../../rules";
import { stored } from "../../storage";
import { DeadEnd, Table } from "../../table";
import { SoloFrame } from "../../table/SoloFrame";
import { Solved } from "../../table/Solved";
import { ActionButton } from "../../ui/ActionButton";
import { ShareButton } from "../../ui/sharing";
import { WAY_NAMES } from "../../ui/ways";
import { GAME_NAMES } from "../../ui/words";
import { noteKnown } from "../guide/known";
import { opened, played } from "./game";
import { beginsWith, begun, dealAddress, resumed, type SavedGame, type Start, save } from "./saved";
import { useDeadEnd } from "./useDeadEnd";
import { useHints } from "./useHints";

interface Props {
  start: Start;
  back: { label: string; go: () => void };
  /** News from wherever the player came from. */
  note?: string | undefined;
  /** A way on, which is offered beside the table and again after the win. */
  next?: ComponentChildren;
}

/** The address of the game on this tab's table. Only a reload leaves it set. */
const onTable = stored<string | null>("relaxed-open", null, "tab");

/** A game with no clock, which fills the screen and counts for nothing. */
export function RelaxedGame({ start, back, note, next }: Props) {
  // A deal that was solved on an earlier visit opens ready to be played again.
  useState(() => resumed(start).won && onTable.peek() !== start.address && playAgain(resumed(start)));
  useLayoutEffect(() => {
    onTable.value = start.address;
    return () => {
      onTable.value = null;
    };
  }, [start.address]);
  const saved = resumed(start);
  const board = useBoard(saved);
  const { hint, askForHint } = useHints(saved, board);
  const deadEnd = useDeadEnd(saved, board);

  function play(moves: readonly string[]) {
    const { position } = played(board, saved.cards, moves);
    save({ ...saved, moves: [...saved.moves, ...moves], won: isWon(position) });
  }

  const won = isWon(board.position);
  useLayoutEffect(() => void (won && noteKnown(saved.game)), [won]);
  const onward = next ?? <Again saved={saved} won={won} />;
  return (
    <SoloFrame
      title={`${WAY_NAMES.practise} · ${GAME_NAMES[saved.game]}`}
      back={back}
      note={note ?? t("No clock")}
      action={!won && onward}
    >
      <Table
        board={board}
        onMoves={play}
        onFinish={() => play(finishingMoves(board) ?? [])}
        undo
        locked={false}
        hint={hint}
        onHint={askForHint}
        banner={deadEnd && <DeadEnd {...deadEnd} onMoves={play} />}
      >
        {won && (
          <Solved>
            {onward}
            <ShareButton
              class="button quiet"
              text={t("I solved this deal of {game}. Can you?", { game: GAME_NAMES[saved.game] })}
              path={dealAddress(saved.game, saved.deal)}
            />
          </Solved>
        )}
      </Table>
    </SoloFrame>
  );
}

/** The saved moves are the only state, so that two tabs play one game. Only the new ones are played. */
function useBoard({ game, cards, moves }: SavedGame): Board {
  const last = useRef<{ moves: readonly string[]; board: Board } | null>(null);
  const before =
    last.current && beginsWith(moves, last.current.moves) ? last.current.board : opened(game, cards);
  last.current = { moves, board: played(before, cards, moves.slice(before.moves)) };
  return last.current.board;
}

function playAgain(saved: SavedGame): void {
  // A game that was taken over at its finish would only finish again.
  const from = played(opened(saved.game, saved.cards), saved.cards, saved.given);
  save(begun(finishingMoves(from) ? { ...saved, given: [] } : saved));
}

function Again({ saved, won }: { saved: SavedGame; won: boolean }) {
  if (!won && saved.moves.length === saved.given.length) return null;
  const question = { title: t("Try again?"), text: t("The cards go back to where you took over.") };
  return (
    <ActionButton class="small" run={() => playAgain(saved)} confirm={!won && question}>
      {t("Try again")}
    </ActionButton>
  );
}
