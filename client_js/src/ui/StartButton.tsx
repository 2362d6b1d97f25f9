import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { session } from "../session";
import { ActionButton } from "./ActionButton";
import { ConnectionNotice } from "./Page";

interface Props {
  run: () => unknown;
  class?: string;
  children: ComponentChildren;
}

/** Starts a game, and says so if it has to wait for the connection. */
export function StartButton({ run, class: className = "gold large", children }: Props) {
  const [busy, setBusy] = useState(false);
  const start = () => {
    setBusy(true);
    return Promise.resolve(run()).finally(() => setBusy(false));
  };
  // Someone who is still typing a name has not asked for a connection yet.
  const waiting = busy && (session.player.value || session.state.value === "offline");
  return (
    <>
      <ActionButton class={className} run={start}>
        {children}
      </ActionButton>
      {waiting && session.state.value !== "online" && <ConnectionNotice />}
    </>
  );
}
