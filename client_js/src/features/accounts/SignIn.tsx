/** The ways to bring an existing player to this device, and the approval that another device gives. */

import "./me.css";
import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../../i18n";
import { identify, identities, session } from "../../session";
import { refetchAll, route, useApi } from "../../session/api";
import type { Credentials } from "../../session/session";
import { Dialog } from "../../ui/Dialog";
import { TextForm } from "../../ui/TextForm";
import { showError, toast } from "../../ui/toasts";
import { announcePlayer, askToSignIn, markRecoveryCodeShown, OtherPlayers, restore } from "./players";
import { type SignInRequest, signInRequest } from "./request";

const POLL_MS = 2000;

export function SignIn({ onSignedIn }: { onSignedIn?: () => void }) {
  return (
    <>
      <OtherPlayers onSwitched={onSignedIn} />
      <TextForm
        label={t("The name that you play under")}
        action={t("Ask my other device")}
        primary
        onSubmit={(name) => askToSignIn(name)}
      />
      <TextForm
        label={t("Or a recovery code")}
        action={t("Sign in")}
        onSubmit={(code) => restore(code).then(onSignedIn)}
      />
    </>
  );
}

function cancel(): void {
  signInRequest.value = null;
}

/** Shows the number to type on the other device, and signs in once that has been done. */
export function AwaitingApproval() {
  const request = signInRequest.value;
  const [expired, setExpired] = useState(false);
  useEffect(() => {
    if (!request) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const poll = async () => {
      const { now } = await session.request("ping");
      const isApproved = await identify(request.token);
      if (timer === undefined) return;
      if (isApproved) await switchTo({ token: request.token }, request).catch(showError);
      else if (now > request.expires) setExpired(true);
      else timer = setTimeout(poll, POLL_MS);
    };
    setExpired(false);
    timer = setTimeout(poll);
    return () => {
      clearTimeout(timer);
      timer = undefined;
    };
  }, [request?.token]);
  if (!request) return null;
  const { name, number } = request;
  return (
    <Dialog title={t("Bring your player over")} onClose={cancel}>
      {expired ? (
        <p role="alert">{t("The number has expired. Close this and ask again.")}</p>
      ) : (
        <>
          <p>
            {rich(
              "On the device where you play as <bdi>{name}</bdi>, press your name at the top of the page, and type this number.",
              { name },
            )}
          </p>
          <p class="me-number" translate={false}>
            {number.slice(0, 3)} {number.slice(3)}
          </p>
        </>
      )}
      <TextForm
        label={t("Or a recovery code")}
        action={t("Sign in")}
        onSubmit={(recovery) => switchTo({ recovery }, request).then(markRecoveryCodeShown)}
      />
      <p class="small muted">
        {t("Lost both? Your club’s organiser can move your place in the club to a new name.")}
      </p>
    </Dialog>
  );
}

async function switchTo(credentials: Credentials, { name, duplicate }: SignInRequest): Promise<void> {
  const before = identities.current.peek();
  // A room must not go on waiting for a duplicate. If signing in fails, it takes its seat again.
  if (duplicate) await session.request("leave");
  await session.signIn(credentials);
  cancel();
  announcePlayer();
  // A recovery code may be that of somebody else, whose clubs are no business of the duplicate's.
  if (!duplicate || !before || session.player.peek()?.name !== name) return;
  identities.markDuplicate(before);
  await session.request("merge_duplicate", { token: before.token });
  refetchAll();
}

/** Appears while another device is asking to be this player. */
export function Approval() {
  const { data, reload } = useApi(route("api/sign-ins", {}), { everyMs: 2 * POLL_MS });
  if (!data?.waiting) return null;
  const approve = async (number: string) => {
    await session.request("approve_sign_in", { number });
    toast(t("The other device is signed in."));
    reload();
  };
  return (
    <section class="me-approval notice gold stack">
      <h2>{t("Another device asks to play as you")}</h2>
      <p>{t("If it is yours, type the number that it shows. If not, do nothing, and it stays out.")}</p>
      <TextForm label={t("Number")} action={t("Let it in")} primary onSubmit={approve} />
    </section>
  );
}
