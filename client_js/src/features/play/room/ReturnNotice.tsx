import { t } from "../../../i18n";
import { kept } from "../../../session/storage";
import { here } from "../../../ui/router";
import { enterRoom } from "./enter";

const WORTH_SAYING_MS = 3_600_000;

/** A room in which a race or other people await this player. */
export const awaitedIn = kept<{ code: string; since: number } | null>("room", null);

/** For whoever wandered off to the leaderboards, or closed the tab. */
export function ReturnNotice() {
  const room = awaitedIn.value;
  if (!room || Date.now() - room.since > WORTH_SAYING_MS || /^[rw]\//.test(here.value.path)) return null;
  const dismiss = () => {
    awaitedIn.value = null;
  };
  return (
    <div class="room-way-back notice gold">
      <p>{t("You still have a place in a room.")}</p>
      <button type="button" class="button gold small" onClick={() => enterRoom({ code: room.code })}>
        {t("Go back")}
      </button>
      <button type="button" class="button quiet small" aria-label={t("Dismiss")} onClick={dismiss}>
        ✕
      </button>
    </div>
  );
}
