import { andList, t } from "../../../i18n";
import { shortDate } from "../../../i18n/dates";
import type { PastRound } from "../../../protocol";

export function PastRounds({ rounds }: { rounds: PastRound[] }) {
  if (!rounds.length) return null;
  return (
    <section class="panel stack">
      <h2>{t("Results")}</h2>
      <ul class="club-lines">
        {rounds.map(({ id, closed, played, winners }) => (
          <li key={id}>
            <a href={`round/${id}`}>
              <span class="muted">{shortDate(closed)}</span>
              <bdi class="truncate">{andList(winners)}</bdi>
              <span class="small muted">{t("{played} played", { played })}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
