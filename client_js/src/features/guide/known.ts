import { useLayoutEffect } from "preact/hooks";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { stored } from "../../storage";
import { GAME_IDS } from "../../ui/router";

/** The games that have been raced or solved in this browser, or that its player has a history in. */
const knownGames = stored<readonly GameId[]>("games-known", []);

export function noteKnown(game: GameId): void {
  if (!knownGames.peek().includes(game)) knownGames.value = [...knownGames.peek(), game];
}

/** Whether the player knows `game`, or else any game. The server remembers what they played on other devices. */
export function useKnows(game?: GameId): boolean {
  const knows = game ? knownGames.value.includes(game) : knownGames.value.length > 0;
  const player = session.player.value?.id;
  const { data } = useApi(player && !knows ? route("api/players/{player}", { player }) : null);
  useLayoutEffect(() => {
    for (const id of GAME_IDS) if (data?.games[id]?.played) noteKnown(id);
  }, [data]);
  return knows;
}
