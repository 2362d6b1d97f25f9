import { useEffect } from "preact/hooks";
import type { DailyPage } from "../../protocol";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { type Fetched, route, useApi } from "../../session/api";

const CHECK_MS = 2000;

/** A day's board, fetched again when the day ends or its deal is released. Without a `day`, it is always today's. */
export function useDaily(
  game: GameId,
  query: { day?: string; page: number | null; size?: number },
): Fetched<DailyPage> {
  const live = useApi(route("api/daily/{game}", { game, ...query, player: session.player.value?.id }), {
    live: true,
  });
  const { data } = live;
  const due = data && (query.day ? data.opens : data.ends);
  useEffect(() => {
    if (!data || !due || due <= data.now) return;
    // One long timer would fire late on a phone that has slept.
    const timer = setInterval(() => session.clock.now() >= due && live.reload(), CHECK_MS);
    return () => clearInterval(timer);
  }, [data, due]);
  return live;
}
