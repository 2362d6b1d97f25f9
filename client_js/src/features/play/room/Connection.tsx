import { session } from "../../../session";
import type { Visit } from "../../../session/visit";
import { Icon } from "../../../ui/Icon";
import { counted } from "../../../ui/words";

const TROUBLE = {
  connecting: "Connecting…",
  silent: "Weak connection…",
  offline: "Reconnecting…",
  waiting: "The server is catching up…",
};

/** Says when the link is down, and that nothing is being lost. */
export function Connection({ visit }: { visit?: Visit }) {
  const state = session.state.value;
  const seat = state === "online" ? null : visit?.hand.seat.value;
  const queued = seat ? seat.played.length - seat.acked : 0;
  return (
    <div role="status">
      {state !== "online" && (
        <p class="room-connection">
          <Icon name="offline" />
          {TROUBLE[state]}
          {queued > 0 && ` ${counted(queued, "move")} waiting`}
        </p>
      )}
    </div>
  );
}
