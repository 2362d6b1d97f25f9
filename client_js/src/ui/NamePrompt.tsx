import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../i18n";
import { session } from "../session";
import { stored } from "../storage";
import { Problem } from "./controls";
import { Dialog } from "./Dialog";
import { Slot } from "./feature";
import { TextForm } from "./TextForm";
import { showError, toast } from "./toasts";
import { playingAs } from "./words";

/** The name that this browser's player asked for and found taken, and the one that they got. */
export const namesake = stored<{ asked: string; given: string } | null>("namesake", null);

const asking = signal<((named: boolean) => void) | null>(null);

/** True once the player has a name, asking for one if need be; false if they decline. */
export function needName(): Promise<boolean> {
  if (session.player.peek()) return Promise.resolve(true);
  return new Promise((resolve) => {
    asking.value = (named) => {
      asking.value = null;
      resolve(named);
    };
  });
}

export function NamePrompt() {
  const answer = asking.value;
  const isNamed = !!session.player.value;
  // The name may also come from another tab, or from a saved identity that works again.
  useEffect(() => void (isNamed && answer?.(true)), [isNamed, answer]);
  return (
    answer && (
      <Dialog title={t("Pick a name")} onClose={() => answer(false)}>
        <NameForm action={t("Play")} />
      </Dialog>
    )
  );
}

/** Signs in by a new name, or as a player who exists. */
export function NameForm({ action, onNamed }: { action: string; onNamed?: () => Promise<unknown> }) {
  const [restoring, setRestoring] = useState(false);
  const named = () => void onNamed?.().catch(showError);
  const signIn = async (text: string) => {
    await session.signIn({ name: text });
    const given = session.player.peek()?.name;
    if (given !== text) toast(playingAs(given));
    if (given && given !== text && / #\d+$/.test(given)) namesake.value = { asked: text, given };
    named();
  };
  const link = (text: ComponentChildren) => (
    <button type="button" class="link" onClick={() => setRestoring(!restoring)}>
      {text}
    </button>
  );
  return (
    <>
      {session.identityError.value && <p class="notice gold">{session.identityError}</p>}
      {restoring ? (
        <Slot name="signIn" onSignedIn={named} />
      ) : (
        <TextForm label={t("Your name")} action={action} autofocus primary onSubmit={signIn} />
      )}
      {session.state.value === "offline" && (
        <Problem>{t("The server cannot be reached. Still trying…")}</Problem>
      )}
      <p class="small muted">
        {restoring
          ? rich("New here? <link>Pick a name</link>", { link })
          : rich("No account needed. Played before? <link>That’s me</link>", { link })}
      </p>
    </>
  );
}
