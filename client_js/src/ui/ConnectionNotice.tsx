import { t } from "../i18n";
import { session } from "../session";
import type { Subscription } from "../session/subscription";
import { Icon } from "./Icon";

const TROUBLE = {
  connecting: t("Connecting…"),
  silent: t("Weak connection…"),
  offline: t("Reconnecting…"),
  waiting: t("The server is catching up…"),
};

/** Says when the connection is down, and that nothing is being lost. */
export function ConnectionNotice({ subscription }: { subscription?: Subscription }) {
  const state = session.state.value;
  const seat = state === "online" ? null : subscription?.ownGame.seat.value;
  const queued = seat ? seat.played.length - seat.acked : 0;
  return (
    <div role="status">
      {state !== "online" && (
        <p class="room-connection">
          <Icon name="offline" />
          {TROUBLE[state]}
          {queued > 0 && ` ${t("{count, plural, one {# move} other {# moves}} waiting", { count: queued })}`}
        </p>
      )}
    </div>
  );
}
