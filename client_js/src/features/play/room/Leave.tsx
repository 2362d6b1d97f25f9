import { useState } from "preact/hooks";
import type { Visit } from "../../../session/visit";
import { Confirm } from "../../../ui/Confirm";
import { navigate } from "../../../ui/router";
import { report } from "../../../ui/toasts";
import { awaitedIn } from "./WayBack";

function left(): void {
  awaitedIn.value = null;
  navigate("");
}

export function Leave({ visit }: { visit: Visit }) {
  const [asking, setAsking] = useState(false);
  const racing = visit.room.value?.race?.racers[visit.seat.value]?.status === "racing";
  const leave = () => {
    if (visit.me.peek()) visit.request("leave").then(left, report);
    else navigate("");
  };
  return (
    <>
      <button type="button" class="button quiet small" onClick={racing ? () => setAsking(true) : leave}>
        Leave room
      </button>
      {asking && (
        <Confirm
          title="Leave the race?"
          action="Resign and leave"
          onConfirm={leave}
          onClose={() => setAsking(false)}
        >
          You keep the place that your cards have earned so far.
        </Confirm>
      )}
    </>
  );
}
