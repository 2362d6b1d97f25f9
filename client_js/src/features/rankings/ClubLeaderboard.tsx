import { t } from "../../i18n";
import type { ClubEntry, ClubLine } from "../../protocol";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { Empty } from "../../table/Empty";
import { Facts, FetchResult } from "../../ui/lists";
import { PlaceCell, PlayerCell, RankingTable } from "../../ui/RankingTable";
import { GAME_IDS, queryChoice } from "../../ui/router";
import { raceTime } from "../../ui/words";
import { filter, type Leaderboard } from "./filters";

const BOARDS = [
  ["fastest", t("Best time")],
  ["recent", t("Recent time")],
  ["solved", t("Deals solved")],
  ["streak", t("Solved in a row")],
] as const;
type Board = (typeof BOARDS)[number][0];

const SCORES: Record<Board, [column: string, score: (entry: ClubEntry) => string | number]> = {
  fastest: [t("Time"), ({ best_ms }) => raceTime(best_ms ?? 0)],
  recent: [t("Time"), ({ recent_ms }) => raceTime(recent_ms ?? 0)],
  solved: [t("Solved"), ({ solved }) => solved],
  streak: [t("Streak"), ({ solved_streak }) => solved_streak],
};

/** The members of one club, by their games in it. */
export function clubLeaderboard(club: ClubLine): Leaderboard {
  const game = queryChoice("game", [club.game, ...GAME_IDS]);
  const board = filter("board", t("Ranked by"), BOARDS);
  return {
    game,
    board,
    narrowing: [],
    about: t("Counts the club’s rounds and races, except those with hints or a picked deal."),
    list: <Members club={club.id} game={game} board={board.value} />,
  };
}

function Members({ club, game, board }: { club: string; game: GameId; board: Board }) {
  const live = useApi(route("api/clubs/{club}/leaderboard", { club, game, board }), { live: true });
  const [column, score] = SCORES[board];
  const me = session.player.value?.id;
  return (
    <FetchResult to={live}>
      {({ entries }) =>
        entries.length ? (
          <RankingTable score={column}>
            {entries.map((entry) => {
              const { player, name, rank, solved, played } = entry;
              return (
                <tr key={player} class={player === me ? "mine" : undefined}>
                  <PlaceCell place={rank} />
                  <PlayerCell player={{ id: player, name }} href={`p/${player}?game=${game}`}>
                    <Facts parts={[t("{solved, number} of {played, number} solved", { solved, played })]} />
                  </PlayerCell>
                  <td class="numeric score">{score(entry)}</td>
                </tr>
              );
            })}
          </RankingTable>
        ) : (
          <Empty title={t("Nobody is here yet")}>
            <a class="button primary" href={`c/${club}`}>
              {t("Go to the club")}
            </a>
          </Empty>
        )
      }
    </FetchResult>
  );
}
