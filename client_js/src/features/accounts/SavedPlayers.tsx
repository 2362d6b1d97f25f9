import "./me.css";
import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../../i18n";
import { findAccepted, identities, session } from "../../session";
import type { Identity } from "../../session/identities";
import type { Refused } from "../../session/requests";
import { ActionButton } from "../../ui/ActionButton";
import { sayWho } from "./restore";

function PlayAs({ name, token, recovery }: Identity) {
  // A restored backup may be older than the token and still know the recovery code.
  const byCode = (refusal: Refused) =>
    recovery && refusal.code === "unknown_token" ? session.signIn({ recovery }) : Promise.reject(refusal);
  return (
    <ActionButton class="small" run={() => session.signIn({ token }).catch(byCode).then(sayWho)}>
      <span>{rich("Play as <bdi>{name}</bdi>", { name })}</span>
    </ActionButton>
  );
}

/** Lists the other players that this browser has been, to switch back to or to forget. */
export function SavedPlayers() {
  const saved = identities.saved.value.filter(({ name }) => name);
  if (!saved.length) return null;
  return (
    <section class="panel stack">
      <h2>{t("Other players in this browser")}</h2>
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
    </section>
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
    <div class="me-notice notice">
      <p>{rich("You played here as <bdi>{name}</bdi>, and that player is available again.", { name })}</p>
      <PlayAs {...accepted} />
      <button type="button" class="button quiet small" onClick={() => identities.dismiss(accepted)}>
        {t("No")}
      </button>
    </div>
  );
}
