import type { Appraisal } from "../../../protocol";

const VERDICTS = {
  winnable: "can be won. Times on it go to its own practice board.",
  unwinnable: "cannot be won. If it stays, whoever gets furthest comes first.",
  unknown: "may not be winnable: the solver could not decide.",
};

/** What the solver makes of a typed deal. Only the host gets `onPick`. */
export function DealNotice({ deal, onPick }: { deal: Appraisal; onPick?: (deal: string) => void }) {
  const { next, verdict } = deal;
  return (
    <div class={`lobby-deal notice ${verdict === "winnable" ? "accent" : "gold"}`} role="status">
      <p>
        Deal {deal.deal} {VERDICTS[verdict]}
      </p>
      {next && onPick && (
        <button type="button" class="button small" onClick={() => onPick(next)}>
          Use the next winnable deal, {next}
        </button>
      )}
    </div>
  );
}
