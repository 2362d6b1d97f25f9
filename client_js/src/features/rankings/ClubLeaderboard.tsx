import type { ComponentChildren } from "preact";
import { t } from "../../i18n";
import type { ClubEntry, ClubLine } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { Empty } from "../../table/Empty";
import { Segmented } from "../../ui/controls";
import { GamePicker } from "../../ui/GamePicker";
import { Facts, FetchResult } from "../../ui/lists";
import { GAME_IDS, queryChoice, setQuery } from "../../ui/router";
import { GAME_NAMES, raceTime } from "../../ui/words";

const BOARDS = {
  fastest: {
    tab: t("Fastest"),
    title: t("Best time"),
    score: ({ best_ms }: ClubEntry) => raceTime(best_ms ?? 0),
  },
  recent: {
    tab: t("time|Recent"),
    title: t("Recent time"),
    score: ({ recent_ms }: ClubEntry) => raceTime(recent_ms ?? 0),
  },
  solved: { tab: t("Solved"), title: t("Deals solved"), score: ({ solved }: ClubEntry) => solved },
  streak: { tab: t("Streak"), title: t("Solved in a row"), score: (it: ClubEntry) => it.solved_streak },
};
const BOARD_IDS = Object.keys(BOARDS) as (keyof typeof BOARDS)[];

/** The members of one club, by their games in it. `children` go above the filters. */
export function ClubLeaderboard({ club, children }: { club: ClubLine; children: ComponentChildren }) {
  const [game, board] = [queryChoice("game", [club.game, ...GAME_IDS]), queryChoice("board", BOARD_IDS)];
  const live = useApi(route("api/clubs/{club}/leaderboard", { club: club.id, game, board }), { live: true });
  const { title, score } = BOARDS[board];
  const me = session.player.value?.id;
  return (
    <div class="filtered">
      <section class="filters" aria-label={t("Filters")}>
        {children}
        <GamePicker compact value={game} onChange={(game) => setQuery({ club: club.id, game })} />
        <Segmented
          label={t("Board")}
          value={board}
          options={BOARD_IDS.map((id) => [id, BOARDS[id].tab] as const)}
          onChange={(board) => setQuery({ club: club.id, board })}
        />
      </section>
      <section class="panel stack">
        <header>
          <h2>{title}</h2>
          <p class="small muted">
            {GAME_NAMES[game]}.{" "}
            {t("The club’s rounds, and the races in its room on fresh deals without hints.")}
          </p>
        </header>
        <FetchResult to={live}>
          {({ entries }) =>
            entries.length ? (
              <table class="data ranking">
                <thead>
                  <tr>
                    <th class="ranking-rank">{t("Rank")}</th>
                    <th>{t("Player")}</th>
                    <th class="numeric">{BOARDS[board].tab}</th>
                  </tr>
                </thead>
                <tbody>
                  {entries.map((entry) => (
                    <tr key={entry.player} class={entry.player === me ? "mine" : undefined}>
                      <td class="ranking-rank">
                        <span data-rank={entry.rank}>{entry.rank}</span>
                      </td>
                      <td class="fill">
                        <div class="ranking-name">
                          <a class="plain truncate" href={`p/${entry.player}?game=${game}`}>
                            <bdi>{entry.name}</bdi>
                          </a>
                        </div>
                        <Facts
                          parts={[
                            t("{solved, number} of {played, number} solved", {
                              solved: entry.solved,
                              played: entry.played,
                            }),
                          ]}
                        />
                      </td>
                      <td class="numeric score">{score(entry)}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            ) : (
              <Empty title={t("Nobody is here yet")}>
                <a class="button primary" href={`c/${club.id}`}>
                  {t("Go to the club")}
                </a>
              </Empty>
            )
          }
        </FetchResult>
      </section>
    </div>
  );
}
