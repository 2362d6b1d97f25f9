import "./me.css";
import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../../i18n";
import { findAccepted, identities, session } from "../../session";
import type { Identity } from "../../session/identities";
import type { Refused } from "../../session/requests";
import { Confirm } from "../../ui/Confirm";
import { report } from "../../ui/toasts";
import { sayWho } from "./restore";

/** A backup may be older than the token and still know the recovery code. */
const playAs = ({ token, recovery }: Identity) =>
  session
    .signIn({ token })
    .catch((refusal: Refused) =>
      recovery && refusal.code === "unknown_token" ? session.signIn({ recovery }) : Promise.reject(refusal),
    )
    .then(sayWho, report);

/** Lists the other players that this browser has been, to switch back to or to forget. */
export function SavedPlayers() {
  const [forgetting, setForgetting] = useState<Identity>();
  const saved = identities.saved.value.filter(({ name }) => name);
  if (!saved.length) return null;
  return (
    <section class="panel stack">
      <h2>{t("Other players in this browser")}</h2>
      {saved.map((identity) => (
        <div key={identity.id} class="row spread">
          <button type="button" class="button small" onClick={() => playAs(identity)}>
            <span>{rich("Play as <bdi>{name}</bdi>", { name: identity.name })}</span>
          </button>
          <button type="button" class="button quiet small" onClick={() => setForgetting(identity)}>
            {t("Forget")}
          </button>
        </div>
      ))}
      {forgetting && (
        <Confirm
          title={t("Forget {name}?", { name: forgetting.name })}
          action={t("Forget")}
          onConfirm={() => identities.forget(forgetting)}
          onClose={() => setForgetting(undefined)}
        >
          {t("To play as them again in this browser, you will need their recovery code.")}
        </Confirm>
      )}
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
      <button type="button" class="button small" onClick={() => playAs(accepted)}>
        <span>{rich("Play as <bdi>{name}</bdi>", { name })}</span>
      </button>
      <button type="button" class="button quiet small" onClick={() => identities.dismiss(accepted)}>
        {t("No")}
      </button>
    </div>
  );
}
