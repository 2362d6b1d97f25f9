import { rich, t } from "../../../i18n";
import type { RaceView } from "../../../protocol";
import { Icon } from "../../../ui/Icon";
import { commitmentTo } from "./commitment";

/** `promised` is the commitment that this page saw first, which is the one worth checking. */
export function Deal({
  race: { deal, salt, settings },
  promised,
}: {
  race: RaceView;
  promised: string | null;
}) {
  if (deal === null)
    return <p class="small muted">{t("The deal stays sealed while anyone can still play it.")}</p>;
  return (
    <div class="results-deal stack small">
      <p>
        {rich("Deal <link>{deal}</link>", {
          deal,
          link: (text) => <a href={`leaderboards?game=${settings.game}&deal=${deal}`}>{text}</a>,
        })}
      </p>
      {promised && salt !== null && commitmentTo(deal, salt) === promised && (
        <details>
          <summary>
            <Icon name="check" /> {t("Matches the seal made before the start")}
          </summary>
          <p class="muted">
            {rich(
              "Your browser checked that the SHA-256 of <code>{sealed}</code> is <code>{promised}</code>.",
              { sealed: `${deal}:${salt}`, promised },
            )}
          </p>
        </details>
      )}
      {promised && commitmentTo(deal, salt ?? "") !== promised && (
        <p class="notice danger">
          {t("This deal does not match the seal that the server gave before the start.")}
        </p>
      )}
    </div>
  );
}
