import { findAccepted, identities, session } from "../../session";
import { stored } from "../../storage";
import { toast } from "../../ui/toasts";
import { playingAs } from "../../ui/words";
import "./me.css";
import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../../i18n";
import type { RaceView } from "../../protocol";
import type { Identity } from "../../session/identities";
import type { Refused } from "../../session/refusals";
import type { Subscription } from "../../session/subscription";
import { ActionButton } from "../../ui/ActionButton";
import { Avatar } from "../../ui/Avatar";
import { Dialog } from "../../ui/Dialog";
import { NameForm, namesake } from "../../ui/NamePrompt";
import { signInRequest } from "./request";

/** The player who, on this device, has seen their recovery code or been offered it. */
const recoveryCodeShownTo = stored<string | null>("told-of-code", null);

export function markRecoveryCodeShown(): void {
  recoveryCodeShownTo.value = session.player.peek()?.id ?? null;
}

export const announcePlayer = (): void => toast(playingAs(session.player.peek()?.name));

export const restore = (recovery: string): Promise<void> =>
  session.signIn({ recovery }).then(markRecoveryCodeShown).then(announcePlayer);

/** `duplicate` says that this browser's present player is the same person. */
export async function askToSignIn(name: string, duplicate = false): Promise<void> {
  signInRequest.value = { ...(await session.request("ask_sign_in", { name })), duplicate };
}

interface PlayAsProps extends Identity {
  class?: string;
  onSwitched?: () => void;
}

function PlayAs({ id, name, token, recovery, class: className = "small", onSwitched }: PlayAsProps) {
  // A restored backup may be older than the token and still know the recovery code.
  const byCode = (refusal: Refused) =>
    recovery && refusal.code === "unknown_token" ? session.signIn({ recovery }) : Promise.reject(refusal);
  return (
    <ActionButton
      class={className}
      run={() => session.signIn({ token }).catch(byCode).then(announcePlayer).then(onSwitched)}
    >
      <Avatar player={{ id }} />
      <span>{rich("Play as <bdi>{name}</bdi>", { name })}</span>
    </ActionButton>
  );
}

/** A button for each other player of this browser. */
export function OtherPlayers({ onSwitched }: { onSwitched?: () => void }) {
  return identities
    .others()
    .map((identity) => <PlayAs key={identity.id} {...identity} class="" onSwitched={onSwitched} />);
}

/** Lists the other players that this browser has been, to switch to or to forget, and adds another. */
export function SavedPlayers() {
  const saved = identities.saved.value.filter(({ name }) => name);
  const [adding, setAdding] = useState(false);
  const close = () => setAdding(false);
  useEffect(close, [session.player.value?.id]);
  if (!saved.length && !session.player.value) return null;
  return (
    <>
      {saved.length > 0 && <h3>{t("Other players in this browser")}</h3>}
      {saved.map((identity) => (
        <div key={identity.id} class="row spread">
          <PlayAs {...identity} />
          <ActionButton
            class="quiet small"
            run={() => identities.forget(identity)}
            confirm={{
              title: t("Forget {name}?", { name: identity.name }),
              text: t("To play as them again in this browser, you will need their recovery code."),
            }}
          >
            {t("Forget")}
          </ActionButton>
        </div>
      ))}
      {!saved.length && <p class="small muted">{t("Does someone else play on this device?")}</p>}
      <button type="button" class="button" onClick={() => setAdding(true)}>
        {t("Add a player")}
      </button>
      {adding && (
        <Dialog title={t("Add a player")} onClose={close}>
          <NameForm action={t("Play")} />
          <p class="small muted">
            {t("On a shared device, press the name at the top of any page to switch.")}
          </p>
        </Dialog>
      )}
    </>
  );
}

/** Offers a player whom the server once refused and now accepts, to someone who has taken another name since. */
export function AcceptedAgain() {
  const [accepted, setAccepted] = useState<Identity>();
  const saved = identities.saved.value;
  useEffect(() => void findAccepted().then(setAccepted), [saved]);
  if (!accepted || !saved.some(({ token, refused }) => refused && token === accepted.token)) return null;
  const { name } = accepted;
  return (
    <div class="notice row">
      <p>{rich("You played here as <bdi>{name}</bdi>, and that player is available again.", { name })}</p>
      <PlayAs {...accepted} />
      <button type="button" class="button quiet small" onClick={() => identities.dismiss(accepted)}>
        {t("No")}
      </button>
    </div>
  );
}

function dismiss(): void {
  namesake.value = null;
}

/** For someone who gave a name that is taken, which is often their own from another device. */
export function Namesake() {
  const name = namesake.value?.asked ?? "";
  return (
    <div class="notice row">
      <p>{rich("There is already a <bdi>{name}</bdi> here. Is that you?", { name })}</p>
      <div class="row">
        <ActionButton class="small" run={() => askToSignIn(name, true)}>
          {t("That’s me")}
        </ActionButton>
        <button type="button" class="button quiet small" onClick={dismiss}>
          {t("No")}
        </button>
      </div>
    </div>
  );
}

/** Offers the recovery code once, when there is first something to lose. */
export function FirstWin({ subscription, race }: { subscription: Subscription; race: RaceView }) {
  const won = race.racers[subscription.seat.value]?.status === "won";
  const [offering] = useState(won && recoveryCodeShownTo.peek() !== session.player.peek()?.id);
  useEffect(() => void (offering && markRecoveryCodeShown()), []);
  if (!offering) return null;
  return (
    <div class="notice row">
      <p>
        {t("Your name and results are tied to this device. A recovery code gets them back if you lose it.")}
      </p>
      <a class="button small" href="me" target="_blank" rel="noopener">
        {t("Save my code")}
      </a>
    </div>
  );
}
