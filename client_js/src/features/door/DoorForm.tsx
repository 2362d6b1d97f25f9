import "../../ui/styles/index.css";
import "../../ui/styles/page.css";
import "./door.css";
import { render } from "preact";
import { locale, t } from "../../i18n";
import type { HttpError } from "../../protocol";
import { refusalText } from "../../session/refusals";
import { Languages } from "../../ui/Languages";
import { TextForm } from "../../ui/TextForm";
import { restoreTyping } from "../../ui/typing";
import { isInside, knock } from "./knock";

export function showForm(isKeyDead: boolean): void {
  document.documentElement.lang = locale;
  restoreTyping();
  render(<DoorForm isKeyDead={isKeyDead} />, document.body);
}

async function enter(passphrase: string): Promise<void> {
  await knock(passphrase).catch((answer: HttpError) => {
    throw new Error(answer.reason ? refusalText(answer) : t("The server cannot be reached."));
  });
  if (!(await isInside())) throw new Error(t("Allow this site to keep cookies, and try again."));
  location.reload();
}

function DoorForm({ isKeyDead }: { isKeyDead: boolean }) {
  return (
    <main class="door felt">
      <div class="panel stack">
        <h1>{t("Same Deal")}</h1>
        <p>
          {isKeyDead
            ? t("This invitation no longer works. Ask for a new one, or enter the passphrase.")
            : t("This server is private. Enter its passphrase once, and this device will be remembered.")}
        </p>
        <TextForm label={t("Passphrase")} action={t("Come in")} onSubmit={enter} autofocus primary />
        <Languages />
      </div>
    </main>
  );
}
