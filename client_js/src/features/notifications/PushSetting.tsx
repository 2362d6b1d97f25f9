import "./waiting.css";
import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { session } from "../../session";
import { stored } from "../../storage";
import { Switch } from "../../ui/controls";
import { ShareButton } from "../../ui/ShareButton";
import { report } from "../../ui/toasts";
import { obstacle, pushingFor, turnOff, turnOn } from "./push";
import { type Notice, wordsOf } from "./words";

const declined = stored("push-declined", false);

function usePush() {
  const [busy, setBusy] = useState(false);
  const set = (on: boolean) => {
    if (busy) return;
    setBusy(true);
    (on ? turnOn() : turnOff()).catch(report).finally(() => setBusy(false));
  };
  return { on: pushingFor.value === session.player.value?.id, busy, set, why: obstacle() };
}

export function PushSetting() {
  const { on, busy, set, why } = usePush();
  if (!session.player.value) return null;
  return (
    <section class="panel stack" aria-labelledby="notifications" aria-busy={busy}>
      <h2 id="notifications">{t("Notifications")}</h2>
      {why ? (
        <div class="row spread">
          <p>{why}</p>
          <Nudge />
        </div>
      ) : (
        <Switch
          label={t("Notify this device")}
          note={t("New rounds, results, and friends who are racing now.")}
          on={on}
          onChange={set}
        />
      )}
    </section>
  );
}

/** Made once there is something that a notification would have told. */
export function PushOffer({ about }: { about: Notice }) {
  const { on, busy, set, why } = usePush();
  if ((on && !why) || declined.value) return null;
  const decline = () => {
    declined.value = true;
  };
  return (
    <div class="push-offer">
      <p class="small muted">{why ?? t("Hear of these as they happen.")}</p>
      {why ? (
        <Nudge about={about} />
      ) : (
        <button type="button" class="button small" aria-busy={busy} onClick={() => set(true)}>
          {t("Turn on notifications")}
        </button>
      )}
      <button type="button" class="button quiet small" onClick={decline}>
        {t("Hide this")}
      </button>
    </div>
  );
}

/** In place of a push, a line for the group's chat. What is true for a whole club is passed on as it is. */
function Nudge({ about }: { about?: Notice }) {
  const words = about && "club" in about && wordsOf(about);
  const line = words
    ? { text: words.title, path: about.path }
    : { text: t("Race me at today’s deal"), path: "daily" };
  return <ShareButton {...line}>{t("Tell your friends")}</ShareButton>;
}
