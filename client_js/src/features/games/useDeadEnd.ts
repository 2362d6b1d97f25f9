import { useEffect, useState } from "preact/hooks";
import { type Board, GAMES, isWon, replay } from "../../rules";
import { getJson, route } from "../../session/api";
import { directWay, standingMoves, undosTo } from "./game";
import type { SavedGame } from "./saved";

/** With no stock to go through, a pause is the only sign that a player is stuck. */
const PAUSE_MS = 1000;

/** Asks the server whether the game is out of moves, as it checks in a race: after a fruitless pass, or a pause. */
export function useDeadEnd({ game, deal, cards, moves }: SavedGame, board: Board) {
  // It is one dead end until something other than a draw is played.
  const lastPlay = moves.findLastIndex((move) => move !== "D");
  const [found, setFound] = useState<{ moves: number; undos: number | null } | null>(null);
  const talon = board.position.stock.length + board.position.waste.length;
  const draws = moves.length - 1 - lastPlay;
  const idle = !isWon(board.position) && (!talon || draws > Math.ceil(talon / GAMES[game].draw));

  useEffect(() => {
    if (!idle) return undefined;
    let wanted = true;
    async function ask() {
      const way = directWay(game, cards, standingMoves(board));
      const query = { number: deal, game, moves: way.join(" ") };
      const { out_of_moves, undos } = await getJson(route("api/deals/{number}/dead-end", query));
      if (!wanted || !out_of_moves) return;
      const winnable = undos === null ? null : replay(game, cards, way.slice(0, -undos)).position;
      setFound({ moves: moves.length, undos: winnable && undosTo(board, winnable) });
    }
    // A relaxed game can be played offline, where there is simply no notice.
    const timer = setTimeout(() => ask().catch(() => {}), talon ? 0 : PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
      setFound(null);
    };
  }, [idle, lastPlay]);

  if (!found || !idle || lastPlay >= found.moves) return null;
  const undos = found.undos === null ? null : found.undos + moves.length - found.moves;
  return { undos, onClose: () => setFound(null) };
}
