/** The game that this browser last picked, which every page that offers a choice starts from. */

import { useLayoutEffect } from "preact/hooks";
import type { GameId } from "../rules";
import { usualSettings } from "./preferences";
import { currentUrl, GAME_IDS, navigate, queryChoice, withParams } from "./router";

export const usualGame = (): GameId =>
  GAME_IDS.find((id) => id === usualSettings.value.game) ?? (GAME_IDS[0] as GameId);

export function rememberGame(game: GameId): void {
  usualSettings.value = { ...usualSettings.peek(), game };
}

/** The game in the address. A bare address is given the usual one, so that a copied link shows the same page. */
export function useGameInAddress(): GameId {
  const bare = !currentUrl.value.query.size;
  const game = bare ? usualGame() : queryChoice("game", GAME_IDS);
  useLayoutEffect(() => {
    if (bare) navigate(withParams({ game }), { replace: true });
  }, [bare]);
  return game;
}
