import "./racetrack.css";
import { t } from "../../../i18n";
import { leaderOf } from "../../../session/standings";
import type { Subscription } from "../../../session/subscription";
import { Avatar, colourOf } from "../../../ui/Avatar";
import { Icon } from "../../../ui/Icon";
import { percent } from "../../../ui/words";
import { keepFocus } from "../room/Chat";
import { markersOf } from "./markers";
import { isOffline, Reaction } from "./Tracks";

/** Every racer on one track. It is a picture, and pressing it gives the standings in words. */
export function RaceTrack({ subscription, onPress }: { subscription: Subscription; onPress: () => void }) {
  const [racers, mine] = [subscription.racers.value, subscription.seat.value];
  const { lanes, markers } = markersOf(racers);
  const leader = leaderOf(racers);
  return (
    <button
      type="button"
      class="racetrack"
      aria-haspopup="dialog"
      style={{ "--lanes": lanes }}
      onMouseDown={keepFocus}
      onClick={onPress}
    >
      <span class="visually-hidden">{t("Standings")}</span>
      <span class="racetrack-road" aria-hidden="true">
        {racers.map((racer, seat) => {
          const { along = 0, lane } = markers[seat] ?? {};
          return (
            <span
              key={racer.id}
              class={`marker ${colourOf(racer.id, racers)}`}
              data-own={seat === mine || undefined}
              data-status={isOffline(subscription, racer) ? "offline" : racer.status}
              style={{ "--along": along, "--lane": lane }}
            >
              <Avatar player={racer} />
              {seat === leader && <Icon name="crown" />}
              {/* A racer who has a lane to themselves has room for a name. */}
              {racers.length === lanes && (
                <span class={along > 0.5 ? "marker-name behind" : "marker-name"}>
                  <bdi class="truncate">{seat === mine ? t("You") : racer.name}</bdi>
                  <span class="numeric">{percent(racer.progress)}</span>
                </span>
              )}
              <Reaction subscription={subscription} racer={racer} />
            </span>
          );
        })}
      </span>
    </button>
  );
}
