import { useMemo } from "preact/hooks";
import type { Replay } from "../../../protocol";
import { route, useApi } from "../../../session/api";
import { type Seat, seatsOf } from "../replay/seats";

/** The player's fastest other win: on this deal if they have one, or else on one of its kind. */
export function useOwnBest({ id, game, deal, settings }: Replay, { player }: Seat): Seat | undefined {
  const board = useApi(player ? route("api/leaderboards/{game}", { game, deal, player, size: 1 }) : null);
  const all = useApi(player ? route("api/players/{player}/times/{game}", { player, game }) : null);
  const onDeal = board.data?.me?.kind === "time" ? [board.data.me] : [];
  const times =
    all.data?.times.find(({ difficulty }) => difficulty === settings.difficulty) ?? all.data?.times[0];
  const ofKind = times ? [times.best, ...times.recent.toSorted((a, b) => a.ms - b.ms)] : [];
  const best = board.data && [...onDeal, ...ofKind].find(({ race }) => race !== id);
  const { data } = useApi(best?.race ? route("api/races/{race}", { race: best.race }) : null);
  return useMemo(() => data && seatsOf(data).find(({ seat }) => seat === best?.seat), [data]);
}
