import { useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { Season } from "../../../protocol";
import { Segmented } from "../../../ui/controls";
import { seasonName } from "../words";
import { PointsTable } from "./PointsTable";

const VIEWS = [
  ["table", t("As played")],
  ["by_handicap", t("By handicap")],
] as const;

export function SeasonTable({ season }: { season: Season }) {
  const [view, setView] = useState<(typeof VIEWS)[number][0]>("table");
  const { rounds, counted } = season;
  return (
    <section class="club-table panel stack">
      <h2>{seasonName(season.season)}</h2>
      <Segmented label={t("The table")} value={view} options={VIEWS} onChange={setView} />
      <PointsTable
        caption={t("The table")}
        rows={season[view]}
        details={({ played, unfinished, handicap }) => [
          view === "by_handicap" && t("Handicap {handicap, number, ::.00}", { handicap }),
          t("{played} played", { played }),
          unfinished > 0 && t("{unfinished} not finished", { unfinished }),
        ]}
      />
      <p class="small muted">
        {view === "table"
          ? t("A point for winning the deal, and one for each rival beaten.")
          : t(
              "Each time is divided by the player’s handicap: how many times as long as the fastest they typically took over their last five wins.",
            )}{" "}
        {counted < rounds &&
          t("Everyone’s best {counted} of the {rounds} rounds count.", { counted, rounds })}
      </p>
    </section>
  );
}
