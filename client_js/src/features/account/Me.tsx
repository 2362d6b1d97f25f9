import "./me.css";
import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../../i18n";
import { session } from "../../session";
import { SettingsDialog } from "../../table";
import { CopyButton } from "../../ui/CopyButton";
import { Dialog } from "../../ui/Dialog";
import { Slot } from "../../ui/feature";
import { NameForm } from "../../ui/NamePrompt";
import { Page } from "../../ui/Page";
import { QrCode } from "../../ui/QrCode";
import { ReachWarning, useInvitation, useSharedBase } from "../../ui/Reach";
import { navigate } from "../../ui/router";
import { TextForm } from "../../ui/TextForm";
import { report, toast } from "../../ui/toasts";
import { playingAs } from "../../ui/words";
import { StreamerSwitch } from "../play/room/Invite";

const sayWho = () => toast(playingAs(session.player.peek()?.name));
const restore = (recovery: string) => session.signIn({ recovery }).then(sayWho);

export function Me() {
  const identity = session.identity.value;
  const [settingsOpen, setSettingsOpen] = useState(false);
  return (
    <Page title={t("You")}>
      <h1>{identity ? <bdi>{identity.name}</bdi> : t("You")}</h1>
      <div class="columns">
        <div class="stack">
          <section class="panel stack">
            <h2>{t("Name")}</h2>
            {identity ? (
              <>
                <TextForm
                  key={identity.name}
                  label={t("Your name")}
                  action={t("Rename")}
                  initial={identity.name}
                  onSubmit={(name) => session.rename(name).then(sayWho)}
                />
                <a href={`p/${identity.id}`}>{t("Your races and rating")}</a>
              </>
            ) : (
              <NameForm action={t("Save")} />
            )}
          </section>
          <section class="panel stack">
            <h2>{t("This device")}</h2>
            <StreamerSwitch />
            <button type="button" class="button" onClick={() => setSettingsOpen(true)}>
              {t("Theme, sound and cards")}
            </button>
          </section>
          <Slot name="account" />
        </div>
        {identity && <Recovery code={identity.recovery} />}
      </div>
      {settingsOpen && <SettingsDialog onClose={() => setSettingsOpen(false)} />}
      <Arrival />
    </Page>
  );
}

function Recovery({ code }: { code: string | null }) {
  const base = useSharedBase();
  const [shown, setShown] = useState(false);
  // A fragment never reaches the server, or its log.
  const link = useInvitation(`me#${encodeURIComponent(code ?? "")}`);
  const renew = () => session.renewRecovery().then(() => setShown(true), report);
  return (
    <section class="panel stack">
      <h2>{t("Move to another device")}</h2>
      <p class="muted">
        {t(
          "Your recovery code brings your name, results and seat to another browser, or back to this one. Whoever has it can play as you.",
        )}
      </p>
      {shown && code ? (
        <>
          <div class="me-secret">
            <QrCode text={link} label={t("QR code that signs another device in")} />
            <div class="stack">
              <code>{code}</code>
              <CopyButton text={code}>{t("Copy code")}</CopyButton>
              <CopyButton text={link}>{t("Copy link")}</CopyButton>
            </div>
          </div>
          <ReachWarning base={base} />
          <button type="button" class="button quiet small" onClick={renew}>
            {t("Replace it with a new code")}
          </button>
        </>
      ) : (
        <button type="button" class="button primary" onClick={code ? () => setShown(true) : renew}>
          {t("Show my recovery code")}
        </button>
      )}
      <TextForm label={t("Have a code from another device?")} action={t("Restore")} onSubmit={restore} />
    </section>
  );
}

/** Takes up the recovery code in a link, but never gives up another name unasked. */
function Arrival() {
  const [offered, setOffered] = useState<string | null>(null);
  useEffect(() => {
    const arrive = () => {
      const [code] = new URLSearchParams(location.hash.slice(1)).keys();
      if (!code) return;
      navigate("me", { replace: true });
      if (!session.player.peek()) restore(code).catch(report);
      else if (code !== session.identity.peek()?.recovery) setOffered(code);
    };
    arrive();
    addEventListener("hashchange", arrive);
    return () => removeEventListener("hashchange", arrive);
  }, []);
  if (!offered) return null;
  const close = () => setOffered(null);
  return (
    <Dialog title={t("Switch player?")} onClose={close}>
      <p>
        {rich(
          "This browser plays as <bdi>{name}</bdi>. To come back to that name you will need its recovery code.",
          { name: session.player.value?.name ?? "" },
        )}
      </p>
      <button
        type="button"
        class="button primary"
        onClick={() => restore(offered).catch(report).finally(close)}
      >
        {t("Switch")}
      </button>
    </Dialog>
  );
}
