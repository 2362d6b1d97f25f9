import "../../../ui/styles/index.css";
import "../../../ui/styles/page.css";
import "./passphrase.css";
import { render } from "preact";
import { locale, t } from "../../../i18n";
import type { HttpError } from "../../../protocol";
import { KEY, pathOf } from "../../../session/address";
import { refusalText } from "../../../session/refusals";
import { Languages } from "../../../ui/Languages";
import { TextForm } from "../../../ui/TextForm";
import { restoreTyping } from "../../../ui/typing";
import { readAccess, requestEntry } from "./api";

export async function showForm(isKeyDead: boolean): Promise<void> {
  const isBanned = !!(await readAccess().catch(() => null))?.banned;
  document.documentElement.lang = locale;
  restoreTyping();
  render(<PassphraseForm isKeyDead={isKeyDead} isBanned={isBanned} />, document.body);
}

/** Takes an invitation too, since a site that is installed on an iPhone cannot be opened by a link. */
async function enter(typed: string): Promise<void> {
  const link = /https?:\/\/[^\s/]+\/\S*[#&]key=\w+/.exec(typed)?.[0];
  await requestEntry((link && KEY.exec(link)?.[1]) || typed).catch((answer: HttpError) => {
    if (link && answer.reason === "wrong_passphrase") throw new Error(deadKeyText());
    throw new Error(answer.reason ? refusalText(answer) : t("The server cannot be reached."));
  });
  if (!(await readAccess()).inside) throw new Error(t("Allow this site to keep cookies, and try again."));
  if (link && pathOf(new URL(link)) !== null) history.replaceState(null, "", link);
  location.reload();
}

const deadKeyText = () => t("This invitation no longer works. Ask for a new one, or enter the passphrase.");

function PassphraseForm({ isKeyDead, isBanned }: { isKeyDead: boolean; isBanned: boolean }) {
  const why = isKeyDead
    ? deadKeyText()
    : t("This server is private. Enter its passphrase once, and this device will be remembered.");
  return (
    <main class="passphrase felt">
      <div class="panel stack">
        <h1>{t("Same Deal")}</h1>
        <p>{isBanned ? t("You have been banned from this server.") : why}</p>
        <TextForm
          label={t("Passphrase or invite link")}
          action={t("Come in")}
          onSubmit={enter}
          autofocus
          primary
        />
        <Languages />
      </div>
    </main>
  );
}
