import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { session } from "../session";
import { Dialog } from "./Dialog";
import { TextForm } from "./TextForm";
import { toast } from "./toasts";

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
  return (
    answer && (
      <Dialog title="Pick a name" onClose={() => answer(false)}>
        <NameForm action="Play" onNamed={() => answer(true)} />
      </Dialog>
    )
  );
}

/** Signs in by a new name or a recovery code. */
export function NameForm({ action, onNamed }: { action: string; onNamed?: () => void }) {
  const [restoring, setRestoring] = useState(false);
  const signIn = async (text: string) => {
    await session.signIn(restoring ? { recovery: text } : { name: text });
    const given = session.player.peek()?.name;
    if (given !== text) toast(`You are playing as ${given}.`);
    onNamed?.();
  };
  return (
    <>
      {session.turnedAway.value && <p class="notice gold">{session.turnedAway}</p>}
      <TextForm
        key={restoring}
        label={restoring ? "Recovery code" : "Your name"}
        action={action}
        autofocus
        primary
        onSubmit={signIn}
      />
      {session.state.value === "offline" && (
        <p class="notice danger" role="alert">
          The server cannot be reached. Still trying…
        </p>
      )}
      <p class="small muted">
        {restoring ? "New here? " : "No account needed. Played before? "}
        <button type="button" class="link" onClick={() => setRestoring(!restoring)}>
          {restoring ? "Pick a name" : "Use a recovery code"}
        </button>
      </p>
    </>
  );
}
