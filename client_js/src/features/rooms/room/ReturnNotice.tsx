import { useEffect } from "preact/hooks";
import { t } from "../../../i18n";
import { getJson, route } from "../../../session/api";
import { stored } from "../../../storage";
import { here } from "../../../ui/router";
import { enterRoom } from "./enter";
import { readyIn } from "./visits";

const WORTH_SAYING_MS = 3_600_000;
const LOOK_MS = 1000;

/** A room in which a race or other people await this player. */
export const awaitedIn = stored<{ code: string; since: number } | null>("room", null);

/** Someone who is ready is in the race when it starts, so they are taken back for it. */
function useCallBack(code: string | null): void {
  useEffect(() => {
    if (!code) return;
    let wanted = true;
    const look = async () => {
      const room = await getJson(route("api/rooms/{code}", { code })).catch((error) => {
        if (error.status === 404) readyIn.value = null;
      });
      if (!wanted) return;
      if (room?.phase === "finished") readyIn.value = null;
      else if (room && room.phase !== "lobby") enterRoom({ code });
      else timer = setTimeout(look, LOOK_MS);
    };
    let timer = setTimeout(look);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [code]);
}

/** For whoever wandered off to the leaderboards, or closed the tab. */
export function ReturnNotice() {
  const room = awaitedIn.value;
  const away = !/^[rw]\//.test(here.value.path);
  const ready = away && room?.code === readyIn.value;
  useCallBack(ready ? readyIn.value : null);
  if (!room || Date.now() - room.since > WORTH_SAYING_MS || !away) return null;
  const dismiss = () => {
    awaitedIn.value = null;
  };
  return (
    <div class="room-way-back notice gold">
      <p>
        {ready
          ? t("You are ready, and will be taken back when the race starts.")
          : t("You still have a place in a room.")}
      </p>
      <button type="button" class="button gold small" onClick={() => enterRoom({ code: room.code })}>
        {t("Go back")}
      </button>
      <button type="button" class="button quiet small" aria-label={t("Dismiss")} onClick={dismiss}>
        ✕
      </button>
    </div>
  );
}
