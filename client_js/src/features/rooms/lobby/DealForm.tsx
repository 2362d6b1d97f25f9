import { useEffect } from "preact/hooks";
import { t } from "../../../i18n";
import type { Appraisal } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { TextForm } from "../../../ui/TextForm";

/** What stands in the field, if it has been edited since the deal was set. */
let typed = "";

export async function setTypedDeal(subscription: Subscription): Promise<void> {
  if (typed) await subscription.request("configure", { settings: { seed: typed } });
}

/** Give it the seed as its key too. */
export function DealForm({
  seed,
  onSet,
}: {
  seed: string | null;
  onSet: (seed: string) => Promise<unknown>;
}) {
  useEffect(
    () => () => {
      typed = "";
    },
    [],
  );
  const note = ({ target }: Event) => {
    typed = (target as HTMLInputElement).value.trim();
  };
  return (
    <div onInput={note}>
      <TextForm
        label={t("Deal number or phrase")}
        action={t("Set")}
        placeholder={t("12345, or Friday night")}
        initial={seed ?? ""}
        onSubmit={onSet}
      />
    </div>
  );
}

const verdictText = ({ deal, verdict }: Appraisal): string =>
  ({
    winnable: t("Deal {deal} can be solved. It has a leaderboard of its own.", { deal }),
    unwinnable: t("Deal {deal} cannot be solved. If it stays, whoever gets furthest comes first.", { deal }),
    unknown: t("The computer could not tell whether deal {deal} can be solved.", { deal }),
  })[verdict];

/** What the solver makes of a typed deal. Only the host gets `onPick`. */
export function DealNotice({
  deal,
  seed,
  onPick,
}: {
  deal: Appraisal;
  seed: string | null;
  onPick?: (deal: string) => void;
}) {
  const { next, verdict } = deal;
  // A mistyped number is hashed like any phrase, so the digits then differ from the deal's.
  const isPhrase = seed !== null && seed.normalize("NFKC").replace(/^[^1-9]+|\D/g, "") !== deal.deal;
  return (
    <div class={`lobby-deal notice ${verdict === "winnable" ? "accent" : "gold"}`} role="status">
      {isPhrase && <p>{t("This deal comes from a phrase, not from a deal number.")}</p>}
      <p>{verdictText(deal)}</p>
      {next && onPick && (
        <button type="button" class="button small" onClick={() => onPick(next)}>
          {t("Use deal {next}, which can be solved", { next })}
        </button>
      )}
    </div>
  );
}
