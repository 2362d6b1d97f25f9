import { t } from "../../../i18n";
import type { Subscription } from "../../../session/subscription";
import { ActionButton } from "../../../ui/ActionButton";
import { navigate } from "../../../ui/router";
import { clubOf } from "./occasions";
import { awaitedIn } from "./ReturnNotice";

export function Leave({ subscription }: { subscription: Subscription }) {
  const racing = subscription.room.value?.race?.racers[subscription.seat.value]?.status === "racing";
  const exit = clubOf(subscription.room.value) ?? "";
  const left = () => {
    awaitedIn.value = null;
    navigate(exit);
  };
  const leave = () => (subscription.me.peek() ? subscription.request("leave").then(left) : navigate(exit));
  const question = {
    title: t("Leave the race?"),
    text: t("You keep the place that your cards have earned so far."),
    action: t("Resign and leave"),
  };
  return (
    <ActionButton class="quiet small" run={leave} confirm={racing && question}>
      {t("Leave room")}
    </ActionButton>
  );
}
