import { useRef, useState } from "preact/hooks";
import type { Board } from "../../rules";
import { getJson, route } from "../../session/api";
import type { Hint } from "../../table";
import { showError } from "../../ui/toasts";
import { byPosition, directWay, keyOf } from "./game";
import type { SavedGame } from "./saved";

/** Hints keep to one win until the player leaves it. Solving afresh each time could lead round in a circle. */
export function useHints({ game, deal, cards, moves }: SavedGame, board: Board) {
  const line = useRef(new Map<string, string>());
  const asking = useRef<Board | null>(null);
  const [given, setGiven] = useState<{ board: Board; hint: Hint } | null>(null);

  async function advice(): Promise<Hint> {
    const move = line.current.get(keyOf(board.position));
    if (move) return { verdict: "winnable", move };
    const way = directWay(game, cards, moves).join(" ");
    const answer = await getJson(route("api/deals/{number}/hint", { number: deal, game, moves: way }));
    line.current = byPosition(board, cards, answer.line);
    return { verdict: answer.verdict, move: answer.line[0] ?? null };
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
