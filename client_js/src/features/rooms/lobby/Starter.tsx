import { useMemo } from "preact/hooks";
import { andList, t } from "../../../i18n";
import type { Member, RoomView } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { report } from "../../../ui/toasts";
import { useRootData } from "../../../ui/useRootData";
import { JoinIn } from "../room/JoinIn";
import { setTypedDeal } from "./DealForm";

const DOUBLE_TAP_MS = 600;

function holdUp(awaited: Member[], me: Member | undefined, alone: boolean): string {
  if (awaited.length > 2)
    return t("Waiting for {count, plural, one {# player} other {# players}}.", { count: awaited.length });
  if (awaited.length) return t("Waiting for {names}.", { names: andList(awaited.map(({ name }) => name)) });
  if (!me || me.ready) return t("Shuffling…");
  return alone ? t("Wait for friends, or race the clock.") : t("Everyone else is ready.");
}

/** Always in reach, however far the lobby has scrolled. */
export function Starter({ subscription, room }: { subscription: Subscription; room: RoomView }) {
  useRootData("screen", "lobby");
  const me = subscription.me.value;
  const awaited = room.members.filter((member) => !member.ready && member.id !== me?.id);
  const alone = room.members.length === 1;
  // A deal that was typed but not set is meant all the same.
  const ask = (type: "ready" | "start") => () =>
    setTypedDeal(subscription)
      .then(() => subscription.request(type))
      .catch(report);
  const readySince = useMemo(() => performance.now(), [me?.ready]);
  const withdraw = () => {
    if (performance.now() - readySince > DOUBLE_TAP_MS)
      subscription.request("ready", { ready: false }).catch(report);
  };
  return (
    <div class="lobby-starter">
      <p role="status">{holdUp(awaited, me, alone)}</p>
      {!me && <JoinIn subscription={subscription} />}
      {subscription.hosting.value && awaited.length > 0 && (
        <button type="button" class="button large" onClick={ask("start")}>
          {t("Start now")}
        </button>
      )}
      {me && (
        <button
          type="button"
          class={me.ready ? "button large" : "button large gold"}
          onClick={me.ready ? withdraw : ask("ready")}
        >
          {me.ready ? t("Not ready") : alone ? t("Start alone") : t("I’m ready")}
        </button>
      )}
    </div>
  );
}
