import type { DailyPage } from "../../protocol";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";

/** The results of the day on which this was the daily deal, if it was. They are not on the deal's own board. */
export function useDealsDay(
  game: GameId,
  deal: string | null,
  page: number | null = null,
): DailyPage | undefined {
  const day = useApi(deal === null ? null : route("api/daily/{game}/deals/{deal}", { game, deal })).data?.day;
  return useApi(day ? route("api/daily/{game}", { game, day, page, player: session.player.value?.id }) : null)
    .data;
}
