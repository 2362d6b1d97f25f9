import { useRef, useState } from "preact/hooks";
import type { WayOn } from "../../protocol";
import { type Board, cardName } from "../../rules";
import { getJson, route } from "../../session/api";
import type { Hint } from "../../table";
import { showError } from "../../ui/toasts";
import { bySituation, directWay, seenCards, situationOf } from "./game";
import type { SavedGame } from "./saved";

/** Hints keep to one win until the player leaves it. Solving afresh each time could lead round in a circle. */
export function useHints({ game, deal, cards, moves }: SavedGame, board: Board) {
  const last = useRef<{ answer: WayOn; indexes: Map<string, number> } | null>(null);
  const asking = useRef<Board | null>(null);
  const [given, setGiven] = useState<{ board: Board; hint: Hint } | null>(null);

  async function advice(): Promise<Hint> {
    const situation = situationOf(board);
    if (!last.current?.indexes.has(situation)) {
      const [way, seen] = [directWay(game, cards, moves), seenCards(board).map(cardName)];
      const answer = await getJson(
        route("api/deals/{number}/hint", { number: deal, game, moves: way.join(" "), seen: seen.join(" ") }),
      );
      last.current = { answer, indexes: bySituation(board, cards, answer.line) };
    }
    const { answer, indexes } = last.current;
    const index = indexes.get(situation) ?? 0;
    return { ...answer, move: answer.line[index] ?? null, reason: answer.reasons[index] };
  }

  function askForHint() {
    if (asking.current === board) return;
    asking.current = board;
    advice()
      .then((hint) => setGiven({ board, hint }), showError)
      .finally(() => {
        asking.current = null;
      });
  }

  return { hint: given?.board === board ? given.hint : null, askForHint };
}
