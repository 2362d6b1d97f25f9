import { useState } from "preact/hooks";
import { t } from "../../../i18n";
import { session } from "../../../session";
import { Details } from "../../../ui/Details";

const AT_FIRST = 12;

interface Row {
  player: string;
  name: string;
  rank: number;
  points: number;
}

interface Props<R> {
  caption: string;
  rows: R[];
  details: (row: R) => (string | false)[];
}

export function PointsTable<R extends Row>({ caption, rows, details }: Props<R>) {
  const [all, setAll] = useState(false);
  const me = session.player.value?.id;
  return (
    <>
      <table class="data ranking">
        <caption class="visually-hidden">{caption}</caption>
        <thead>
          <tr>
            <th class="ranking-rank">{t("Rank")}</th>
            <th>{t("Player")}</th>
            <th class="numeric">{t("Points")}</th>
          </tr>
        </thead>
        <tbody>
          {rows
            .filter(({ player }, index) => all || index < AT_FIRST || player === me)
            .map((row) => (
              <tr key={row.player} class={row.player === me ? "mine" : undefined}>
                <td class="ranking-rank">
                  <span data-rank={row.points && row.rank}>{row.rank}</span>
                </td>
                <td class="fill">
                  <div class="ranking-name">
                    <a class="plain truncate" href={`p/${row.player}`}>
                      <bdi>{row.name}</bdi>
                    </a>
                  </div>
                  <Details parts={details(row)} />
                </td>
                <td class="numeric score">{row.points}</td>
              </tr>
            ))}
        </tbody>
      </table>
      {rows.length > AT_FIRST && (
        <button type="button" class="link small" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? t("Show fewer") : t("Show all {count}", { count: rows.length })}
        </button>
      )}
    </>
  );
}
