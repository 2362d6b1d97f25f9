import { t } from "../../i18n";
import type { Phase } from "../../protocol";
import { route, useApi } from "../../session/api";
import { GAME_NAMES } from "../../ui/words";
import { enterRoom } from "../rooms/room/enter";

const REFRESH_MS = 5000;
const whoIsThere = (count: number, phase: Phase): string =>
  t(
    "{count, plural, one {# player} other {# players}} {phase, select, lobby {in the lobby} countdown {starting} racing {racing now} other {between races}}",
    { count, phase },
  );

export function OpenRaces() {
  const { data, error } = useApi(route("api/rooms", {}), { everyMs: REFRESH_MS });
  if (!error && !data?.rooms.length) return null;
  return (
    <section class="home-open panel">
      <h2>{t("Open races")}</h2>
      {error && <p class="muted">{error.message}</p>}
      <ul class="room-members">
        {data?.rooms.map(({ code, game, phase, host, members }) => (
          <li key={code}>
            <div class="room-member">
              <bdi class="truncate">{host}</bdi>
              <span class="small muted">
                {GAME_NAMES[game]} · {whoIsThere(members, phase)}
              </span>
            </div>
            <button
              type="button"
              class="button small"
              aria-label={t("Watch {host}", { host })}
              onClick={() => enterRoom({ code, watch: true })}
            >
              {t("Watch")}
            </button>
            <button
              type="button"
              class="button small primary"
              aria-label={t("Join {host}", { host })}
              onClick={() => enterRoom({ code })}
            >
              {t("Join")}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
