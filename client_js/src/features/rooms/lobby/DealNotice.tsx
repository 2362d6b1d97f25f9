import { t } from "../../../i18n";
import type { Appraisal } from "../../../protocol";

const verdictOn = ({ deal, verdict }: Appraisal): string =>
  ({
    winnable: t("Deal {deal} can be won. Times on it go to its own practice board.", { deal }),
    unwinnable: t("Deal {deal} cannot be won. If it stays, whoever gets furthest comes first.", { deal }),
    unknown: t("Deal {deal} may not be winnable: the solver could not decide.", { deal }),
  })[verdict];

/** What the solver makes of a typed deal. Only the host gets `onPick`. */
export function DealNotice({ deal, onPick }: { deal: Appraisal; onPick?: (deal: string) => void }) {
  const { next, verdict } = deal;
  return (
    <div class={`lobby-deal notice ${verdict === "winnable" ? "accent" : "gold"}`} role="status">
      <p>{verdictOn(deal)}</p>
      {next && onPick && (
        <button type="button" class="button small" onClick={() => onPick(next)}>
          {t("Use the next winnable deal, {next}", { next })}
        </button>
      )}
    </div>
  );
}
