import type { Visit } from "../../../session/visit";
import { enterRoom } from "./doors";

/** Turns a spectator who has the code into a member. */
export function JoinIn({ visit }: { visit: Visit }) {
  const code = visit.invite.value?.code;
  if (!code) return null;
  return (
    <button type="button" class="button gold" onClick={() => enterRoom({ code })}>
      Join the next race
    </button>
  );
}
