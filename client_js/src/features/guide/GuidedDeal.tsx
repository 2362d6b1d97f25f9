import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "../../i18n";
import { type Board, dealt, finishingMoves, type GameId, isWon, play } from "../../rules";
import { type Hint, Table } from "../../table";
import { automaticMove } from "../../table/choices";
import { SoloFrame } from "../../table/SoloFrame";
import { Solved } from "../../table/Solved";
import { preferences } from "../../ui/preferences";
import { GAME_IDS, navigate, queryChoice, withQuery } from "../../ui/router";
import { GAME_NAMES } from "../../ui/words";
import { noteKnown } from "./known";
import { follows, lessonOf, type Step } from "./lesson";

export function GuidedDealPage() {
  const game = queryChoice("game", GAME_IDS);
  return (
    <GuidedDeal
      key={game}
      game={game}
      back={{ label: t("Home"), go: () => navigate("") }}
      done={{ label: t("Play a real deal"), go: () => navigate(withQuery("practise", { game })) }}
    />
  );
}

/** Moves that were made automatically are no steps. */
function stepsTaken(steps: Step[], { earlier }: Pick<Board, "earlier">): number {
  if (!earlier) return 0;
  const before = stepsTaken(steps, earlier);
  return before + Number(follows(steps[before], earlier.move));
}

interface Exit {
  label: string;
  go: () => void;
}

export function GuidedDeal({ game, back, done }: { game: GameId; back: Exit; done: Exit }) {
  const { cards, steps } = useMemo(() => lessonOf(game), [game]);
  const [board, setBoard] = useState(() => dealt(game, cards));
  const [refusal, setRefusal] = useState<{ text: string }>();
  const taken = stepsTaken(steps, board);
  const step = steps[taken];
  const hint = useMemo<Hint | null>(() => (step ? { verdict: "winnable", move: step.move } : null), [step]);
  const solved = isWon(board.position);
  useEffect(() => void (solved && noteKnown(game)), [solved]);

  function onMoves(moves: readonly string[]) {
    const unasked = ["U", "R", automaticMove(board, preferences.autoplay.value)];
    if (moves.every((move) => follows(step, move) || unasked.includes(move)))
      setBoard(moves.reduce(play, board));
    else setRefusal({ text: t("That is allowed too. For now, play what is marked in gold.") });
  }

  const progress = step
    ? t("Step {number} of {steps}", { number: taken + 1, steps: steps.length })
    : t("Done");
  return (
    <SoloFrame title={t("A guided deal")} back={back} note={`${GAME_NAMES[game]} · ${progress}`}>
      <Table
        board={board}
        onMoves={onMoves}
        onFinish={() => setBoard((finishingMoves(board) ?? []).reduce(play, board))}
        undo
        locked={false}
        hint={hint}
        refusal={refusal}
        banner={
          <p class="table-banner" role="status">
            {step?.text ??
              t("With nothing in the way, the game finishes itself. In a race, the first to finish wins.")}
          </p>
        }
      >
        {solved && (
          <Solved>
            <button type="button" class="button gold" onClick={done.go}>
              {done.label}
            </button>
          </Solved>
        )}
      </Table>
    </SoloFrame>
  );
}
