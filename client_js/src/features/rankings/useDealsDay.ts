import type { DailyPage } from "../../protocol";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";

/** The results of the day on which this was the daily deal: null if it never was, and undefined until we know. */
export function useDealsDay(
  game: GameId,
  deal: string | null,
  page?: number | null,
): DailyPage | null | undefined {
  const asked = useApi(deal === null ? null : route("api/daily/{game}/deals/{deal}", { game, deal }));
  const day = asked.data?.day;
  const player = session.player.value?.id;
  const { data, error } = useApi(day ? route("api/daily/{game}", { game, day, page, player }) : null);
  return deal === null || day === null || asked.error || error ? null : data;
}
