import type { Race } from "../../../protocol";
import { Icon } from "../../../ui/Icon";
import { commitmentTo } from "./commitment";

/** `promised` is the commitment that this page saw first, which is the one worth checking. */
export function Deal({ race: { deal, salt, settings }, promised }: { race: Race; promised: string | null }) {
  if (deal === null)
    return <p class="small muted">The deal stays sealed until the day is over for everyone.</p>;
  return (
    <div class="results-deal stack small">
      <p>
        Deal <a href={`leaderboards?game=${settings.game}&deal=${deal}`}>{deal}</a>
      </p>
      {promised && salt !== null && commitmentTo(deal, salt) === promised && (
        <details>
          <summary>
            <Icon name="check" /> Matches the seal made before the start
          </summary>
          <p class="muted">
            Your browser checked that the SHA-256 of <code>{`${deal}:${salt}`}</code> is{" "}
            <code>{promised}</code>.
          </p>
        </details>
      )}
      {promised && commitmentTo(deal, salt ?? "") !== promised && (
        <p class="notice danger">This deal does not match the seal that the server gave before the start.</p>
      )}
    </div>
  );
}
