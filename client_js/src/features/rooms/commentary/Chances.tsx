import "./commentary.css";
import { t } from "../../../i18n";
import type { Outlook } from "../../../protocol";

/** Whether a board can still be won. It names its move, so that it stays true when the board has moved on. */
export function Chances({ outlook }: { outlook: Outlook | undefined }) {
  return (
    <p class="chances numeric" data-verdict={outlook?.verdict}>
      <span class="truncate">{outlook && wordsOf(outlook)}</span>
    </p>
  );
}

function wordsOf({ verdict, moves, left }: Outlook): string {
  if (verdict === "unwinnable") return t("Move {moves}: cannot be won", { moves });
  if (left === null) return t("Move {moves}: not known", { moves });
  return t("Move {moves}: winnable in ~{left}", { moves, left });
}
