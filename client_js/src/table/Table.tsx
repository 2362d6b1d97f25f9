import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { type Board, GAMES, isWon, type Pile, refusalOf } from "../rules";
import { LazyPart } from "../ui/feature";
import { preferences } from "../ui/preferences";
import { useRootData } from "../ui/useRootData";
import { useAutoplay, useFinish } from "./automatic";
import { Cards } from "./Cards";
import { type Choice, undoMoves } from "./choices";
import { useFrameLate } from "./frameLate";
import { marksFor } from "./marks";
import { shake } from "./motion";
import { orderOf, orderWords } from "./order";
import { PileButtons } from "./PileButtons";
import { gripped, hasStock } from "./piles";
import { StockOrder } from "./StockOrder";
import { sounds } from "./sounds";
import { isUndealt } from "./sprites";
import { type Command, Toolbar } from "./Toolbar";
import { useGeometry } from "./useGeometry";
import { useKeyboard } from "./useKeyboard";
import { useMessages } from "./useMessages";
import { usePointer } from "./usePointer";
import { useStable } from "./useStable";
import { type Hint, hintWords, tableWords } from "./words";

interface Props {
  board: Board;
  /** Called with legal moves only. One press of Undo can be several. */
  onMoves: (moves: readonly string[]) => void;
  /** Called once when draws and foundation moves alone would win. */
  onFinish: () => void;
  /** Whether undo and restart are allowed. */
  undo: boolean;
  locked: boolean;
  /** Advice on this board. Each new object is shown once. */
  hint: Hint | null;
  onHint?: (() => void) | undefined;
  onResign?: (() => void) | undefined;
  /** Whether the player has just this one try at the deal. */
  onlyTry?: boolean;
  /** A refusal from elsewhere. Each new object is shown once. */
  refusal?: { readonly text: string } | null | undefined;
  /** Whether a rival solved the deal first, which makes for a smaller celebration. */
  beaten?: boolean;
  /** Above the felt, which makes room for it. */
  banner?: ComponentChildren;
  /** Laid over the felt. */
  children?: ComponentChildren;
}

const loadSettings = async () => (await import("./SettingsDialog")).SettingsDialog;

/** A player's own game. It fills its parent. */
export function Table(props: Props) {
  const { board, onMoves, onFinish, undo, hint, onHint, onResign, refusal, beaten, banner, children } = props;
  const won = isWon(board.position);
  const locked = props.locked || won || isUndealt(board);
  const felt = useRef<HTMLDivElement>(null);
  const { game } = board;
  const { dealtFaceDown, buildsInSuit } = GAMES[game];
  const hand = preferences.hand.value;
  const showsOrder = hasStock(game) && !dealtFaceDown && preferences.stockOrder.value;
  useRootData("thumb", hand);
  const geometry = useGeometry(felt, game, { hand, classic: preferences.classic.value, showsOrder });
  useRootData("table", geometry?.layout);
  const hinted = hint?.move ?? null;
  const [settingsOpen, setSettingsOpen] = useState(false);
  const finishing = useFinish(board, !locked, onFinish);
  // A card must not fly off from under a hand.
  const mayAutoplay = (): boolean => !locked && !finishing && !held && !pointer.isPressed();
  const automatic = useAutoplay(board, mayAutoplay, (move) => onMoves([move]));
  const { notice, spoken, show, say } = useMessages(board, automatic);
  useRootData("notice", notice ? "" : undefined);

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
    onMoves(choice.move === "U" ? undoMoves(board) : [choice.move]);
  }

  const playing = (move: string) => () => choose({ move });
  const commands = {
    draw: playing("D"),
    undo: undo ? playing("U") : undefined,
    restart: playing("R"),
    hint: locked ? undefined : onHint,
    resign: onResign,
    settings: () => setSettingsOpen(true),
  };
  const onCommand = useStable((command: Command) => commands[command]?.());
  const sayAll = () => say(`${tableWords(board)} ${showsOrder ? orderWords(orderOf(board)) : ""}`);
  const pointer = usePointer({ board, geometry, locked, hinted, choose });
  const { held, keysUsed, selectPile } = useKeyboard({
    board,
    locked,
    hinted,
    choose,
    say,
    commands: { u: commands.undo, h: commands.hint, s: sayAll, "?": commands.settings },
  });

  useEffect(() => {
    if (refusal) refuse(refusal.text);
  }, [refusal]);

  useEffect(() => {
    if (hint) show(hintWords(hint, undo));
  }, [hint]);

  const numbered = useFrameLate(keysUsed || hinted !== null);
  const marks = held ? { cards: gripped(board.position, held) } : marksFor(board, hinted);
  const state = won ? "won" : locked ? "locked" : finishing ? "finishing" : "playing";
  return (
    <div
      class="table"
      data-state={state}
      data-moves={board.moves}
      data-alternating={!buildsInSuit || undefined}
      data-layout={geometry?.layout}
      data-hand={hand}
    >
      {banner}
      <div class="table-frame felt">
        <div class="table-stage">
          <div
            ref={felt}
            class={numbered ? "table-felt numbered" : "table-felt"}
            role="application"
            aria-label={t(
              "Card table. Arrow keys go between piles, Enter picks up and puts down, and the question mark lists shortcuts.",
            )}
          >
            {geometry && (
              <Cards
                board={board}
                geometry={geometry}
                marks={marks}
                drag={pointer.drag}
                celebration={beaten ? "ring" : "cascade"}
              />
            )}
            <div class="table-glass" {...pointer.handlers} />
            {geometry && !isUndealt(board) && (
              <PileButtons board={board} geometry={geometry} held={held?.place} onSelect={selectPile} />
            )}
          </div>
          {geometry && showsOrder && !won && !isUndealt(board) && (
            <StockOrder board={board} geometry={geometry} />
          )}
          <div class="table-notice" role="alert" style={{ height: `${geometry?.order.y ?? 0}px` }}>
            {notice && <p key={notice.id}>{notice.text}</p>}
          </div>
          {children}
        </div>
        <Toolbar
          box={geometry?.tools}
          locked={locked}
          canUndo={board.earlier !== null}
          undo={undo}
          hint={!!onHint}
          game={game}
          resign={!!onResign}
          onlyTry={!!props.onlyTry}
          onCommand={onCommand}
        />
      </div>
      <div class="table-news visually-hidden" aria-live="polite">
        {spoken.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
      {settingsOpen && (
        <LazyPart load={loadSettings} props={{ game, onClose: () => setSettingsOpen(false) }} />
      )}
    </div>
  );
}
