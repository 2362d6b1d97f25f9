import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { type Board, isWon, type Pile, refusalOf } from "../rules";
import { useAutoplay, useFinish } from "./automatic";
import { Cards } from "./Cards";
import { Confetti } from "./Confetti";
import type { Choice } from "./choices";
import { marksFor } from "./marks";
import { shake } from "./motion";
import { PileButtons } from "./PileButtons";
import { gripped } from "./piles";
import { SettingsDialog } from "./SettingsDialog";
import { sounds } from "./sounds";
import { isUndealt } from "./sprites";
import { Toolbar } from "./Toolbar";
import { useGeometry } from "./useGeometry";
import { useKeyboard } from "./useKeyboard";
import { useMessages } from "./useMessages";
import { usePointer } from "./usePointer";
import { moveWords } from "./words";

export interface Hint {
  readonly verdict: "winnable" | "unwinnable" | "unknown";
  /** In notation. Null unless the game can be won. */
  readonly move: string | null;
}

interface Props {
  board: Board;
  /** Called with legal moves only. */
  onMove: (move: string) => void;
  /** Called once when draws and foundation moves alone would win. */
  onFinish: () => void;
  /** Whether undo and restart are allowed. */
  undo: boolean;
  locked: boolean;
  /** Advice on this board. Each new object is shown once. */
  hint: Hint | null;
  onHint?: (() => void) | undefined;
  onResign?: (() => void) | undefined;
  /** A refusal from elsewhere. Each new object is shown once. */
  refusal?: { readonly text: string } | null | undefined;
  /** Laid over the felt. */
  children?: ComponentChildren;
}

function hintWords({ verdict, move }: Hint, undo: boolean): string {
  if (move) return t("Hint: {move}.", { move: moveWords(move) });
  if (verdict === "unknown") return t("The solver found no win from here in time.");
  return undo ? t("This game can no longer be won. Undo or restart.") : t("This game can no longer be won.");
}

/** A player's own game. It fills its parent. */
export function Table(props: Props) {
  const { board, onMove, onFinish, undo, hint, onResign, refusal, children } = props;
  const won = isWon(board.position);
  const locked = props.locked || won || isUndealt(board);
  const felt = useRef<HTMLDivElement>(null);
  const geometry = useGeometry(felt);
  const [settingsOpen, setSettingsOpen] = useState(false);
  const [home, setHome] = useState(false);
  const { notice, spoken, show, say } = useMessages(board);

  function refuse(text: string, cards: Pile = []) {
    show(text);
    shake(felt.current, cards);
    sounds.refuse();
  }

  function choose(choice: Choice) {
    if (locked) return;
    if ("refusal" in choice) return refuse(choice.refusal, choice.cards);
    const reason = refusalOf(board, choice.move);
    if (reason) return refuse(reason);
    show(null);
    onMove(choice.move);
  }

  const playing = (move: string) => () => choose({ move });
  const onUndo = undo ? playing("U") : undefined;
  const onHint = locked ? undefined : props.onHint;
  const openSettings = () => setSettingsOpen(true);
  const pointer = usePointer({ board, geometry, locked, choose });
  const { held, name } = useKeyboard({
    board,
    locked,
    choose,
    say,
    commands: { u: onUndo, h: onHint, "?": openSettings },
  });

  const finishing = useFinish(board, !locked, onFinish);
  // A card must not fly off from under a hand.
  useAutoplay(board, !locked && !finishing && !held, (move) => pointer.isPressed() || onMove(move));

  useEffect(() => {
    if (refusal) refuse(refusal.text);
  }, [refusal]);

  useEffect(() => {
    if (hint) show(hintWords(hint, undo));
  }, [hint]);

  useEffect(() => setHome(false), [won]);

  function celebrate() {
    setHome(true);
    sounds.win();
  }

  const marks = held ? { cards: gripped(board.position, held) } : marksFor(board, hint?.move);
  const state = won ? "won" : locked ? "locked" : finishing ? "finishing" : "playing";
  return (
    <div class="table" data-state={state} data-moves={board.moves}>
      <div class="table-frame felt">
        <div class="table-stage">
          <div
            ref={felt}
            class="table-felt"
            role="application"
            aria-label={t(
              "Card table. Arrow keys go between piles, Enter picks up and puts down, and the question mark lists shortcuts.",
            )}
            onContextMenu={(event) => event.preventDefault()}
            {...pointer.handlers}
          >
            {geometry && (
              <Cards board={board} geometry={geometry} marks={marks} drag={pointer.drag} onHome={celebrate} />
            )}
            {geometry && !isUndealt(board) && (
              <PileButtons board={board} geometry={geometry} held={held?.place} onName={name} />
            )}
          </div>
          {won && home && <Confetti />}
          <div class="table-notice" role="alert">
            {notice && <p key={notice.id}>{notice.text}</p>}
          </div>
          {children}
        </div>
        <Toolbar
          locked={locked}
          canUndo={board.earlier !== null}
          onDraw={playing("D")}
          onUndo={onUndo}
          onRestart={undo ? playing("R") : undefined}
          onHint={props.onHint}
          onResign={onResign}
          onSettings={openSettings}
        />
      </div>
      <div class="table-news visually-hidden" aria-live="polite">
        {spoken && <p key={spoken.id}>{spoken.text}</p>}
      </div>
      {settingsOpen && <SettingsDialog onClose={() => setSettingsOpen(false)} />}
    </div>
  );
}
