import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { NameForm } from "../../ui/NamePrompt";
import { OtherPlayers } from "./players";
import { Approval } from "./SignIn";

/** What the name in the masthead opens on a device that several players share. */
export function Switcher({ onDone }: { onDone: () => void }) {
  const [adding, setAdding] = useState(false);
  if (adding) return <NameForm action={t("Play")} />;
  return (
    <>
      <Approval />
      <OtherPlayers />
      <div class="row">
        <button type="button" class="button quiet small" onClick={() => setAdding(true)}>
          {t("Add a player")}
        </button>
        <a class="button quiet small" href="me" onClick={onDone}>
          {t("Name and settings")}
        </a>
      </div>
    </>
  );
}
