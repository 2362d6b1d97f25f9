import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { list, t } from "../../i18n";
import { shortDate } from "../../i18n/dates";
import type { Season, TableRow } from "../../protocol";
import { session } from "../../session";
import { Details } from "../../ui/controls";
import { Facts } from "../../ui/lists";
import { Movement } from "../../ui/Movement";
import { PlaceCell, PlayerCell, RankingTable, ShowAll } from "../../ui/RankingTable";
import { seasonName } from "./ClubFrame";
import { HONOUR_NAMES, HONOURS, HonourIcon, Tally, weekLine, weeksRunning } from "./honours";

const RULES = {
  fastest: t("Each round has two winners, who score the same. One is the fastest."),
  against_usual: t("The other is whoever did best compared with their own usual time."),
  week: t("Whoever played the week’s best round compared with their usual time, from Monday to Sunday."),
  personal_best: t("Your fastest solve in this club, once you have a usual time. It counts once a month."),
  streak: t("Every fourth week in a row in which you play."),
};

const FORM = {
  won: t("form|Won"),
  solved: t("form|Solved"),
  unsolved: t("Not solved"),
  missed: t("Not played"),
};

/** A mark for each of a member's last rounds, oldest first. */
function Form({ recent }: Pick<TableRow, "recent">) {
  const label = t("Last rounds: {results}", { results: list(recent.map((each) => FORM[each])) });
  return (
    <span class="club-form" role="img" aria-label={label} title={label}>
      {recent.map((each, index) => (
        <i key={index} data-form={each} />
      ))}
    </span>
  );
}

/** A season's standings, with the week's leader and the rules. */
export function SeasonTable({ season }: { season: Season }) {
  const { rounds, counted, weeks } = season;
  return (
    <section class="club-table panel stack">
      <h2>{seasonName(season.season)}</h2>
      {rounds ? (
        <PointsTable
          caption={t("Standings")}
          rows={season.table}
          beside={({ honours }) => <Tally counts={honours} />}
          form={({ recent }) => <Form recent={recent} />}
          details={({ played, unfinished, streak }) => [
            played
              ? t("{solved} of {played} solved", { solved: played - unfinished, played })
              : t("Not played"),
            streak > 1 && weeksRunning(streak),
          ]}
        />
      ) : (
        <p class="muted">{t("The standings begin when this month’s first round closes.")}</p>
      )}
      {weeks.slice(0, season.champions ? undefined : 2).map((week) => (
        <p key={week.monday} class="club-news small">
          <HonourIcon name="week" />
          <span>
            {weekLine(week)}{" "}
            {week.over && (
              <span class="muted">
                {t("Week of {day}", { day: shortDate(Date.parse(`${week.monday}T12:00`)) })}
              </span>
            )}
          </span>
        </p>
      ))}
      <Details label={t("How it is scored")}>
        <p>
          {t("You score a point for solving the deal, and one for each member you beat.")}{" "}
          {counted < rounds &&
            t("Everyone’s best {counted} of the {rounds} rounds count.", { counted, rounds })}
        </p>
        <p>
          {t(
            "An arrow shows the places gained or lost in the last round. The dots are the last five rounds:",
          )}
        </p>
        <ul class="club-legend">
          {Object.entries(FORM).map(([form, name]) => (
            <li key={form} class="club-form">
              <i data-form={form} /> {name}
            </li>
          ))}
        </ul>
        <dl class="club-rules">
          {HONOURS.map((kind) => (
            <div key={kind}>
              <dt>
                <HonourIcon name={kind} /> {HONOUR_NAMES[kind]}
              </dt>
              <dd>{RULES[kind]}</dd>
            </div>
          ))}
        </dl>
        <p>
          {t(
            "Your usual time comes from your last five solves, leaving out the slow ones, so dawdling does not raise it. You have one after three solves at a steady pace, or nine in all.",
          )}
        </p>
        <p>
          {t(
            "The month has two champions: whoever has the most points, and whoever was most improved in the most rounds.",
          )}
        </p>
      </Details>
    </section>
  );
}

interface PointsRow {
  player: string;
  name: string;
  rank: number;
  points: number;
  played: number;
  climbed?: number;
}

interface PointsTableProps<R> {
  caption: string;
  rows: R[];
  /** How many rows show before the rest are asked for. The viewer's own always does. */
  atFirst?: number;
  beside?: (row: R) => ComponentChildren;
  /** Shown under the points. */
  form?: (row: R) => ComponentChildren;
  details?: (row: R) => (string | false)[];
}

export function PointsTable<R extends PointsRow>(props: PointsTableProps<R>) {
  const { caption, rows, atFirst = 12, beside, form, details } = props;
  const [all, setAll] = useState(false);
  const me = session.player.value?.id;
  return (
    <>
      <RankingTable score={t("Points")} caption={caption}>
        {rows
          .filter(({ player }, index) => all || index < atFirst || player === me)
          .map((row) => (
            <tr key={row.player} class={row.player === me ? "mine" : undefined}>
              <PlaceCell place={row.played ? row.rank : null} unearned={!row.points} />
              <PlayerCell
                player={{ id: row.player, name: row.name }}
                badges={
                  <>
                    <Movement climbed={row.climbed ?? 0} />
                    {beside?.(row)}
                  </>
                }
              >
                {details && <Facts parts={details(row)} />}
              </PlayerCell>
              <td class="numeric">
                <div class="score">{row.points}</div>
                {form?.(row)}
              </td>
            </tr>
          ))}
      </RankingTable>
      {rows.length > atFirst && <ShowAll count={rows.length} on={all} onChange={setAll} />}
    </>
  );
}
