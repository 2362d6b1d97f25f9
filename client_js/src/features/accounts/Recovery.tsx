import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../../i18n";
import { identities, session } from "../../session";
import { ActionButton } from "../../ui/ActionButton";
import { Dialog } from "../../ui/Dialog";
import { currentUrl, navigate } from "../../ui/router";
import { CopyButton, LinkScopeNote, QrCode, useInvitation } from "../../ui/sharing";
import { TextForm } from "../../ui/TextForm";
import { markRecoveryCodeShown, restore } from "./players";

/** Both ways between devices: this player's code, and a code from elsewhere, typed or in a link. */
export function Recovery() {
  const identity = identities.current.value;
  // The code waits in the history entry, where it survives a reload and is out of the address bar.
  const [offered, setOffered] = useState<string | null>(history.state?.code ?? null);
  const offer = (code: string | null) => {
    navigate("me", { replace: true, state: { code } });
    setOffered(code);
  };
  const [linked] = currentUrl.value.hash.keys();
  useEffect(() => void (linked && offer(linked === identity?.recovery ? null : linked)), [linked]);
  const dialog = offered && <SignIn code={offered} onClose={() => offer(null)} />;
  if (!identity) return <>{dialog}</>;
  return (
    <section class="panel stack">
      <h2>{t("Move to another device")}</h2>
      <p class="muted">
        {t(
          "Your recovery code brings your name and results to another browser, or back to this one. Whoever has it can play as you.",
        )}
      </p>
      <OwnCode key={identity.id} code={identity.recovery} />
      <TextForm
        label={t("Have a code from another device?")}
        action={t("Restore")}
        onSubmit={async (code) => offer(code)}
      />
      {dialog}
    </section>
  );
}

function OwnCode({ code }: { code: string | null }) {
  // A fragment never reaches the server, or its log.
  const link = useInvitation(`me#${encodeURIComponent(code ?? "")}`);
  const [shown, setShown] = useState(false);
  // A replaced code is hidden but not erased, since it works again if a backup is restored.
  const [replaced, setReplaced] = useState<string>();
  const reveal = () => {
    setShown(true);
    markRecoveryCodeShown();
  };
  const renew = () => session.renewRecovery().then(reveal);
  if (!code || code === replaced) {
    return (
      <>
        <p class="notice gold" role="status">
          {t("This device does not have your current code. Making a new one stops the old one from working.")}
        </p>
        <ActionButton class="primary" run={renew}>
          {t("Make a new code")}
        </ActionButton>
      </>
    );
  }
  const check = () =>
    session
      .request("check_recovery", { recovery: code })
      .then(({ works }) => (works ? reveal() : setReplaced(code)));
  if (!shown) {
    return (
      <ActionButton class="primary" run={check}>
        {t("Show my recovery code")}
      </ActionButton>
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
      <LinkScopeNote base={link} />
      <ActionButton class="quiet small" run={renew}>
        {t("Replace it with a new code")}
      </ActionButton>
    </>
  );
}

/** A code is used only after a press, so that a mail scanner or a link preview cannot spend a one-time link. */
function SignIn({ code, onClose }: { code: string; onClose: () => void }) {
  const name = session.player.value?.name;
  const signIn = () => restore(code).then(onClose);
  return (
    <Dialog title={name ? t("Switch player?") : t("Bring your player over")} onClose={onClose}>
      <p>
        {name
          ? rich("This browser plays as <bdi>{name}</bdi>. You can switch back on this page.", { name })
          : t("This link signs this browser in as the player that it was made for.")}
      </p>
      <ActionButton class="primary" run={signIn}>
        {name ? t("Switch") : t("Sign in")}
      </ActionButton>
    </Dialog>
  );
}
