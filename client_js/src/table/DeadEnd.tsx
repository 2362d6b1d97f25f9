import { t } from "../i18n";

interface Props {
  /** How many undos lead to the last position that can be won. Null if the deal cannot be won. */
  undos: number | null;
  onMoves: (moves: readonly string[]) => void;
  onClose: () => void;
}

/** The way out for a player whom the server has proved to be out of moves. */
export function DeadEnd({ undos, onMoves, onClose }: Props) {
  return (
    <div class="table-banner dead-end">
      <p role="alert">
        <strong>{t("Out of moves.")}</strong> {undos === null && t("This deal cannot be solved.")}
      </p>
      {undos !== null && (
        <button type="button" class="button primary" onClick={() => onMoves(Array(undos).fill("U"))}>
          {t("Undo to the last winnable position")}
        </button>
      )}
      <button type="button" class="button quiet" aria-label={t("Close")} onClick={onClose}>
        ✕
      </button>
    </div>
  );
}
