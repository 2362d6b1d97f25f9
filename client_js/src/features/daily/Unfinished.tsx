import { t } from "../../i18n";
import type { DailyPage } from "../../protocol";
import { session } from "../../session";
import { cardCount } from "../../ui/words";

/** Those who tried, the furthest first. */
export function Unfinished({ of: { unfinished, unfinished_total } }: { of: DailyPage }) {
  if (!unfinished.length) return null;
  const more = unfinished_total - unfinished.length;
  return (
    <>
      <table class="data">
        <thead>
          <tr>
            <th>{t("Did not finish")}</th>
            <th class="numeric">{t("Reached")}</th>
          </tr>
        </thead>
        <tbody>
          {unfinished.map(({ player, name, best }) => (
            <tr key={player} class={player === session.player.value?.id ? "mine" : undefined}>
              <td class="fill">
                <a class="plain truncate" href={`p/${player}`}>
                  <bdi>{name}</bdi>
                </a>
              </td>
              <td class="numeric">{cardCount(best)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more > 0 && <p class="small muted">{t("And {count, number} more.", { count: more })}</p>}
    </>
  );
}
