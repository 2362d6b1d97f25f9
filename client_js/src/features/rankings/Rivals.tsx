import "./player.css";
import { useState } from "preact/hooks";
import { t } from "../../i18n";
import type { Rivalry } from "../../protocol";
import { PlayerCell, ShowAll } from "../../ui/RankingTable";

const AT_FIRST = 5;

export function Rivals({ name, rivals }: { name: string; rivals: Rivalry[] }) {
  const [all, setAll] = useState(false);
  return (
    <section class="panel stack">
      <h2>{t("Head to head in all games")}</h2>
      {rivals.length ? (
        <table class="data career-rivals">
          <caption class="visually-hidden">
            {t("How often {name} finished ahead of, level with and behind each rival", { name })}
          </caption>
          <thead>
            <tr>
              <th>{t("Rival")}</th>
              <th class="numeric">{t("Ahead")}</th>
              <th class="numeric">{t("Tied")}</th>
              <th class="numeric">{t("Behind")}</th>
            </tr>
          </thead>
          <tbody>
            {rivals.slice(0, all ? undefined : AT_FIRST).map(({ player, name, ahead, level, behind }) => (
              <tr key={player}>
                <PlayerCell player={{ id: player, name }}>
                  <div class="career-balance">
                    {Object.entries({ ahead, level, behind }).map(
                      ([side, races]) =>
                        races > 0 && <span key={side} class={side} style={{ flex: races }} />,
                    )}
                  </div>
                </PlayerCell>
                <td class="numeric score">{ahead}</td>
                <td class="numeric muted">{level}</td>
                <td class="numeric score">{behind}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p class="muted">{t("No games against other people yet.")}</p>
      )}
      {rivals.length > AT_FIRST && <ShowAll count={rivals.length} on={all} onChange={setAll} />}
    </section>
  );
}
