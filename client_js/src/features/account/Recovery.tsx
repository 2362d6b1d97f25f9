import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../../i18n";
import { session } from "../../session";
import { CopyButton } from "../../ui/CopyButton";
import { Dialog } from "../../ui/Dialog";
import { QrCode } from "../../ui/QrCode";
import { ReachWarning, useInvitation, useSharedBase } from "../../ui/Reach";
import { navigate } from "../../ui/router";
import { TextForm } from "../../ui/TextForm";
import { report } from "../../ui/toasts";
import { noteToldOfCode, restore } from "./restore";

/** Both ways between devices: this player's code, and a code from elsewhere, typed or in a link. */
export function Recovery() {
  const identity = session.identity.value;
  const [offered, setOffered] = useState<string | null>(null);
  // Another name is never given up unasked.
  const offer = async (code: string) => {
    if (!session.player.peek()) await restore(code);
    else if (code !== session.identity.peek()?.recovery) setOffered(code);
  };
  useEffect(() => {
    const arrive = () => {
      const [code] = new URLSearchParams(location.hash.slice(1)).keys();
      if (!code) return;
      navigate("me", { replace: true });
      offer(code).catch(report);
    };
    arrive();
    addEventListener("hashchange", arrive);
    return () => removeEventListener("hashchange", arrive);
  }, []);
  if (!identity) return null;
  return (
    <section class="panel stack">
      <h2>{t("Move to another device")}</h2>
      <p class="muted">
        {t(
          "Your recovery code brings your name, results and seat to another browser, or back to this one. Whoever has it can play as you.",
        )}
      </p>
      <OwnCode key={identity.id} code={identity.recovery} />
      <TextForm label={t("Have a code from another device?")} action={t("Restore")} onSubmit={offer} />
      {offered && <Switching code={offered} name={identity.name} onClose={() => setOffered(null)} />}
    </section>
  );
}

function OwnCode({ code }: { code: string | null }) {
  const base = useSharedBase();
  // A fragment never reaches the server, or its log.
  const link = useInvitation(`me#${encodeURIComponent(code ?? "")}`);
  const [shown, setShown] = useState(false);
  const reveal = () => {
    setShown(true);
    noteToldOfCode();
  };
  const renew = () => session.renewRecovery().then(reveal, report);
  if (!code) {
    return (
      <>
        <p class="notice gold" role="status">
          {t("This device does not have your current code. Making a new one stops the old one from working.")}
        </p>
        <button type="button" class="button primary" onClick={renew}>
          {t("Make a new code")}
        </button>
      </>
    );
  }
  if (!shown) {
    return (
      <button
        type="button"
        class="button primary"
        onClick={() => session.checkRecovery().then(reveal, report)}
      >
        {t("Show my recovery code")}
      </button>
    );
  }
  return (
    <>
      <div class="me-secret">
        <QrCode text={link} label={t("QR code that signs another device in")} />
        <div class="stack">
          <code translate={false}>{code}</code>
          <CopyButton text={code}>{t("Copy code")}</CopyButton>
          <CopyButton text={link}>{t("Copy link")}</CopyButton>
        </div>
      </div>
      <ReachWarning base={base} />
      <button type="button" class="button quiet small" onClick={renew}>
        {t("Replace it with a new code")}
      </button>
    </>
  );
}

function Switching({ code, name, onClose }: { code: string; name: string; onClose: () => void }) {
  return (
    <Dialog title={t("Switch player?")} onClose={onClose}>
      <p>
        {rich(
          "This browser plays as <bdi>{name}</bdi>. To come back to that name you will need its recovery code.",
          { name },
        )}
      </p>
      <button
        type="button"
        class="button primary"
        onClick={() => restore(code).catch(report).finally(onClose)}
      >
        {t("Switch")}
      </button>
    </Dialog>
  );
}
