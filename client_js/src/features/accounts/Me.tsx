import "./me.css";
import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { identities, session } from "../../session";
import { SettingsDialog } from "../../table/SettingsDialog";
import { Details } from "../../ui/controls";
import { Slot } from "../../ui/feature";
import { MyAvatar } from "../../ui/MyAvatar";
import { NameForm } from "../../ui/NamePrompt";
import { Page } from "../../ui/Page";
import { TextForm } from "../../ui/TextForm";
import { StreamerSwitch } from "../rooms/room/Invite";
import { announcePlayer, SavedPlayers } from "./players";
import { Recovery } from "./Recovery";
import { Approval } from "./SignIn";

export function Me() {
  const identity = identities.current.value;
  const [settingsOpen, setSettingsOpen] = useState(false);
  return (
    <Page title={t("You")}>
      <header class="me-head">
        <MyAvatar />
        <h1>{identity ? <bdi>{identity.name}</bdi> : t("You")}</h1>
        {identity && (
          <a class="button" href={`p/${identity.id}`}>
            {t("Your results")}
          </a>
        )}
      </header>
      {identity && <Approval />}
      <div class="columns">
        <div class="stack">
          <section class="panel stack">
            <h2>{t("Name")}</h2>
            {identity ? (
              <TextForm
                key={identity.name}
                label={t("Your name")}
                action={t("Rename")}
                initial={identity.name}
                onSubmit={(name) => session.rename(name).then(announcePlayer)}
              />
            ) : (
              <NameForm action={t("Save")} />
            )}
          </section>
          <section class="panel stack">
            <h2>{t("This device")}</h2>
            <button type="button" class="button" onClick={() => setSettingsOpen(true)}>
              {t("Theme, sound and cards")}
            </button>
            <SavedPlayers />
            <Details>
              <StreamerSwitch />
            </Details>
          </section>
          <Slot name="account" />
        </div>
        <Recovery />
      </div>
      {settingsOpen && <SettingsDialog onClose={() => setSettingsOpen(false)} />}
    </Page>
  );
}
