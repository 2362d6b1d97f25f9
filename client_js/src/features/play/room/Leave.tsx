import { useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { Subscription } from "../../../session/subscription";
import { Confirm } from "../../../ui/Confirm";
import { navigate } from "../../../ui/router";
import { report } from "../../../ui/toasts";
import { clubOf } from "./occasions";
import { awaitedIn } from "./ReturnNotice";

export function Leave({ subscription }: { subscription: Subscription }) {
  const [asking, setAsking] = useState(false);
  const racing = subscription.room.value?.race?.racers[subscription.seat.value]?.status === "racing";
  const exit = clubOf(subscription.room.value) ?? "";
  const left = () => {
    awaitedIn.value = null;
    navigate(exit);
  };
  const leave = () => {
    if (subscription.me.peek()) subscription.request("leave").then(left, report);
    else navigate(exit);
  };
  return (
    <>
      <button type="button" class="button quiet small" onClick={racing ? () => setAsking(true) : leave}>
        {t("Leave room")}
      </button>
      {asking && (
        <Confirm
          title={t("Leave the race?")}
          action={t("Resign and leave")}
          onConfirm={leave}
          onClose={() => setAsking(false)}
        >
          {t("You keep the place that your cards have earned so far.")}
        </Confirm>
      )}
    </>
  );
}
