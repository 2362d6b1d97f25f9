import type { ComponentChildren } from "preact";
import { locale, t } from "../../i18n";
import { shortDate } from "../../i18n/dates";
import type { DailyPage, Entry, LeaderboardPage, MovesEntry, TimeEntry } from "../../protocol";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { Facts, Pager } from "../../ui/lists";
import { PlaceCell, PlayerCell, RankingTable } from "../../ui/RankingTable";
import { replayOf, withParams } from "../../ui/router";
import { DIFFICULTY_NAMES, raceTime } from "../../ui/words";
import { RaceLink } from "../rooms/challenge/Challenge";

const SCORES = {
  fastest: t("Time"),
  deal: t("Time"),
  daily: t("Time"),
  moves: t("Moves"),
  par: t("Extra moves"),
  wins: t("Solved"),
  rating: t("Skill rating"),
};

interface RankingProps {
  of: LeaderboardPage;
  /** Holds the page's number in the address. */
  param?: string;
  /** Shown in place of a leaderboard that nobody is on. */
  children: ComponentChildren;
}

/** One page of a leaderboard. The player's own entry is there whichever page it belongs to. */
export function Ranking({ of: leaderboard, param = "page", children }: RankingProps) {
  const { board, entries, me, page, total } = leaderboard;
  if (!total) return children;
  const ghosts = [...entries, me].some((entry) => entry && "ms" in entry && entry.race !== null);
  const row = (entry: Entry, found?: string) => (
    <Row key={entry.player} entry={entry} mine={entry.player === me?.player} {...{ found, ghosts }} />
  );
  const own = me && me.page !== page && row(me, withParams({ [param]: me.page }));
  return (
    <>
      <RankingTable score={SCORES[board]} linked={ghosts} pinned={own}>
        {entries.map((entry) => row(entry))}
      </RankingTable>
      <Pager of={leaderboard} param={param} />
    </>
  );
}

interface RowProps {
  entry: Entry;
  mine: boolean;
  /** The address of the entry's own page, if this is not it. */
  found: string | undefined;
  ghosts: boolean;
}

function Row({ entry, mine, found, ghosts }: RowProps) {
  const { rank, name, player } = entry;
  return (
    <tr class={mine ? "mine" : undefined}>
      <PlaceCell place={rank} />
      <PlayerCell
        player={{ id: player, name }}
        badges={
          <>
            {mine && <span class="badge ranking-you">{t("You")}</span>}
            {"rating" in entry && entry.provisional && <span class="badge">{t("Provisional")}</span>}
          </>
        }
      >
        {found ? (
          <a class="detail" href={found}>
            {t("Show in the list")}
          </a>
        ) : (
          <Facts parts={detailsOf(entry)} />
        )}
      </PlayerCell>
      <td class="numeric score">
        {"ms" in entry ? <Score entry={entry} /> : "wins" in entry ? entry.wins : entry.rating}
      </td>
      {ghosts && "ms" in entry && (
        <td class="ranking-ghost">
          <RaceLink class="quiet" game={entry} name={name} />
        </td>
      )}
    </tr>
  );
}

function Score({ entry }: { entry: TimeEntry | MovesEntry }) {
  const [score, replay] = [scoreOf(entry), replayOf(entry)];
  if (replay === null) return score;
  return (
    <a href={replay} aria-label={t("{score}, watch the replay", { score })}>
      {score}
    </a>
  );
}

function scoreOf(entry: TimeEntry | MovesEntry): string {
  if (entry.kind === "time") return raceTime(entry.ms);
  return entry.over_par === null
    ? String(entry.moves)
    : entry.over_par.toLocaleString(locale, { signDisplay: "exceptZero" });
}

function detailsOf(entry: Entry) {
  if ("rating" in entry) return [t("{count, plural, one {# race} other {# races}}", { count: entry.races })];
  if (!("ms" in entry) || entry.moves === null) return [];
  const { difficulty, undo, at } = entry;
  const time = entry.kind === "moves" && raceTime(entry.ms);
  return [difficulty && DIFFICULTY_NAMES[difficulty], !undo && t("No undo"), time, shortDate(at)];
}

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
