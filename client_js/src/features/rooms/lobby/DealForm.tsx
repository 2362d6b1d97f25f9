import { useEffect } from "preact/hooks";
import { t } from "../../../i18n";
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
