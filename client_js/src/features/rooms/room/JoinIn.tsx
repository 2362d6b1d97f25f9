import { t } from "../../../i18n";
import type { Subscription } from "../../../session/subscription";
import { enterRoom } from "./enter";

/** Turns a spectator who has the code into a member. */
export function JoinIn({ subscription }: { subscription: Subscription }) {
  const code = subscription.invite.value?.code;
  if (!code) return null;
  return (
    <button type="button" class="button gold" onClick={() => enterRoom({ code })}>
      {t("Join the next race")}
    </button>
  );
}
