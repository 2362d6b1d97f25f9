import { session } from "../../../session";
import { TextForm } from "../../../ui/TextForm";
import { toast } from "../../../ui/toasts";
import { isGuestName } from "./guests";

async function rename(name: string): Promise<void> {
  await session.rename(name);
  toast(`You are playing as ${session.player.peek()?.name}.`);
  // A room learns a name when its owner comes in.
  session.reopen();
}

/** Offers a name of their own to a player who was given one. */
export function GuestName() {
  const name = session.player.value?.name;
  if (!name || !isGuestName(name)) return null;
  return (
    <section class="panel stack">
      <p>
        You are playing as <strong>{name}</strong>. Pick a name of your own, and your results go with it.
      </p>
      <TextForm label="Your name" action="Rename" onSubmit={rename} />
    </section>
  );
}
