import { t } from "../../i18n";
import { iconSet } from "../../ui/iconSet";

const Icon = iconSet({ again: "M4 5v5h5M4.5 10a8 8 0 11.5 6" });

type Props = ({ href: string } | { onClick: () => void }) & {
  /** How many moves of the old game are kept, if the button should say so. */
  from?: number;
  /** Classes beside `button`. */
  class?: string;
};

/** Opens a position of an earlier game as practice, with no clock. */
export function TryAgain({ from, class: className = "", ...action }: Props) {
  const label = (
    <>
      <Icon name="again" /> {from ? t("Try again from move {move}", { move: from }) : t("Try again")}
    </>
  );
  return "href" in action ? (
    <a class={`button ${className}`} href={action.href}>
      {label}
    </a>
  ) : (
    <button type="button" class={`button ${className}`} onClick={action.onClick}>
      {label}
    </button>
  );
}
