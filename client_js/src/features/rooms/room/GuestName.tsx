import { rich, t } from "../../../i18n";
import { session } from "../../../session";
import { TextForm } from "../../../ui/TextForm";
import { toast } from "../../../ui/toasts";
import { playingAs } from "../../../ui/words";
import { isGuestName } from "./guests";

async function rename(name: string): Promise<void> {
  await session.rename(name);
  toast(playingAs(session.player.peek()?.name));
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
        {rich(
          "You are playing as <strong>{name}</strong>. Pick a name of your own, and your results go with it.",
          { name },
        )}
      </p>
      <TextForm label={t("Your name")} action={t("Rename")} onSubmit={rename} />
    </section>
  );
}
