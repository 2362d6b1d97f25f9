import "./me.css";
import { useState } from "preact/hooks";
import { rich, t } from "../../i18n";
import { session } from "../../session";
import { Dialog } from "../../ui/Dialog";
import { namesake } from "../../ui/NamePrompt";
import { TextForm } from "../../ui/TextForm";
import { restore } from "./restore";

function dismiss(): void {
  namesake.value = null;
}

/** The room must not go on waiting for the player who is given up. A wrong code takes the seat again. */
const takeOver = (recovery: string) => session.request("leave").then(() => restore(recovery));

/** For someone who gave a name that is taken, which is often their own from another device. */
export function Namesake() {
  const [asking, setAsking] = useState(false);
  return (
    <div class="me-notice notice">
      <p>
        {rich("There is already a <bdi>{name}</bdi> here. Is that you?", {
          name: namesake.value?.asked ?? "",
        })}
      </p>
      <button type="button" class="button small" onClick={() => setAsking(true)}>
        {t("That’s me")}
      </button>
      <button type="button" class="button quiet small" onClick={dismiss}>
        {t("No")}
      </button>
      {asking && (
        <Dialog title={t("Bring your player over")} onClose={() => setAsking(false)}>
          <p>
            {t("On your other device, press your name at the top of the page, and show your recovery code.")}
          </p>
          <TextForm label={t("Recovery code")} action={t("Restore")} autofocus primary onSubmit={takeOver} />
        </Dialog>
      )}
    </div>
  );
}
