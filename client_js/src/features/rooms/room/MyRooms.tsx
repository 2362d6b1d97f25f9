import { andList, t } from "../../../i18n";
import { session } from "../../../session";
import { GAME_NAMES } from "../../../ui/words";
import { enterRoom } from "./enter";
import { visitsOf } from "./visits";

/** The way back to private rooms, which no other list has. */
export function MyRooms() {
  const visits = visitsOf(session.player.value?.id);
  if (!visits.length) return null;
  return (
    <section class="panel stack">
      <h2>{t("Your rooms")}</h2>
      <ul class="lines">
        {visits.map(({ code, game, others }) => (
          <li key={code}>
            <div class="room-member">
              <bdi class="truncate">
                {others.length ? t("With {names}", { names: andList(others) }) : t("Just you")}
              </bdi>
              <span class="small muted">{GAME_NAMES[game]}</span>
            </div>
            <button type="button" class="button small" onClick={() => enterRoom({ code })}>
              {t("Return")}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
