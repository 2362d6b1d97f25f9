/** The top of a member's home page: for each club, today's round, one line of news and the standings. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { andList, locale, t } from "../../i18n";
import type { ClubPage } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { Problem } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { placeAmong } from "../../ui/words";
import { isGone, REFRESH, seasonName, WEEKDAYS } from "./ClubFrame";
import { championsLine, HonourIcon, Tally, weekLine } from "./honours";
import { clubsHeight } from "./membership";
import { CurrentRounds } from "./Round";
import { PointsTable } from "./Standings";

/** The podium. The viewer's own row is added, and must be in sight on a phone. */
const ROWS = 3;
/** A new month's first rounds matter less than the last month's champions. */
const ROUNDS_OF_CHAMPIONS = 3;

export function Today({ id }: { id: string }) {
  const { data: club, error } = useApi(route("api/clubs/{club}", { club: id }), REFRESH);
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const clubs = section.current?.parentElement;
    if (clubs) clubsHeight.value = clubs.offsetHeight;
  }, [club]);
  if (isGone(error)) return null;
  if (!club) return error ? <Problem>{error.message}</Problem> : null;
  const own = club.table.find(({ player }) => player === session.player.value?.id);
  const places = club.table.filter(({ played }) => played).map(({ rank }) => rank);
  const place = own?.played ? placeAmong(own.rank, places) : null;
  return (
    <section ref={section} class="club-today columns" aria-label={club.name}>
      <div class="stack">
        <CurrentRounds club={club} named />
        <News club={club} />
        {club.members.length === 1 && (
          <a class="button" href={`c/${id}`}>
            {t("Invite friends")}
          </a>
        )}
      </div>
      {club.rounds > 0 && (
        <div class="club-table panel stack">
          <h2 class="row spread">
            <a class="plain" href={`c/${id}`}>
              {seasonName(club.season)}
            </a>
            {place && <span class="club-place badge accent">{place}</span>}
          </h2>
          <PointsTable
            caption={t("Standings")}
            rows={club.table}
            atFirst={ROWS}
            beside={({ honours }) => <Tally counts={honours} />}
          />
        </div>
      )}
    </section>
  );
}

/** The champions of a month that has just ended, else a week's title that has just been won, else a round. */
export function News({ club }: { club: ClubPage }) {
  const { id, last_season, rounds, open } = club;
  const [week, round] = [club.weeks.find(({ over }) => over), club.latest[0]];
  if (last_season && rounds < ROUNDS_OF_CHAMPIONS) {
    return (
      <a class="club-news notice gold" href={`c/${id}/seasons?season=${last_season.season}`}>
        <Icon name="crown" /> {championsLine(last_season)}
      </a>
    );
  }
  if (week && isMonday(club)) {
    return (
      <a class="club-news notice gold" href={`c/${id}/seasons`}>
        <HonourIcon name="week" /> {weekLine(week)}
      </a>
    );
  }
  // With no round open, the last one's result has the card to itself.
  if (!round || !open.length) return null;
  const [names, improved] = [andList(round.winners), andList(round.against_usual)];
  return (
    <a class="club-news notice" href={`round/${round.id}`}>
      {improved && improved !== names
        ? t("Last round: {names} came first, and {improved} improved most", { names, improved })
        : t("Last round: {names} came first", { names })}
    </a>
  );
}

const isMonday = ({ now, timezone }: ClubPage): boolean =>
  new Date(now).toLocaleDateString(locale, { weekday: "long", timeZone: timezone }) === WEEKDAYS[0];
