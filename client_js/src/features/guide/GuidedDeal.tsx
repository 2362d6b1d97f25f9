import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { t } from "../../i18n";
import { type Board, dealt, finishingMoves, isWon, play } from "../../rules";
import { type Hint, Table } from "../../table";
import { SoloFrame } from "../../table/SoloFrame";
import { Solved } from "../../table/Solved";
import { navigate } from "../../ui/router";
import { CARDS, STEPS } from "./lesson";
import { offered } from "./Offer";

const stepsTaken = ({ earlier }: Pick<Board, "earlier">): number => (earlier ? 1 + stepsTaken(earlier) : 0);

export function GuidedDeal() {
  const [board, setBoard] = useState(() => dealt("trigon", CARDS));
  const [refusal, setRefusal] = useState<{ text: string }>();
  const taken = stepsTaken(board);
  const step = STEPS[taken];
  const hint = useMemo<Hint | null>(() => (step ? { verdict: "winnable", move: step.move } : null), [step]);
  useLayoutEffect(() => {
    offered.value = true;
  }, []);

  function onMove(move: string) {
    if ([step?.move, "U", "R"].includes(move)) setBoard(play(board, move));
    else setRefusal({ text: t("That is allowed too. For now, play what is marked in gold.") });
  }

  return (
    <SoloFrame
      title={t("A guided deal")}
      back={{ label: t("Home"), go: () => navigate("") }}
      note={step ? t("Step {number} of {steps}", { number: taken + 1, steps: STEPS.length }) : t("Done")}
    >
      <Table
        board={board}
        onMoves={(moves) => moves.forEach(onMove)}
        onFinish={() => setBoard((finishingMoves(board) ?? []).reduce(play, board))}
        undo
        locked={false}
        hint={hint}
        refusal={refusal}
        banner={
          <p class="table-banner" role="status">
            {step?.text ??
              t("With nothing in the way, the table finishes for you. In a race, the first to finish wins.")}
          </p>
        }
      >
        {isWon(board.position) && (
          <Solved>
            <a class="button gold" href="relaxed/trigon">
              {t("Play a real deal")}
            </a>
          </Solved>
        )}
      </Table>
    </SoloFrame>
  );
}
