import { type Feature, LazyPart } from "../../ui/feature";
import "./passphrase/session";
import { t } from "../../i18n";
import { identities, session } from "../../session";
import { storageBlocked } from "../../storage";
import { namesake } from "../../ui/NamePrompt";
import { signInRequest } from "./request";

export const accounts: Feature = {
  routes: { me: { load: () => import("./Me").then((m) => m.Me) } },
  slots: {
    banner: Warnings,
    signIn: { load: () => import("./SignIn").then((m) => m.SignIn) },
    switchPlayer: { load: () => import("./Switcher").then((m) => m.Switcher) },
    afterResults: { load: () => import("./players").then((m) => m.FirstWin) },
  },
};

const loadAwaitingApproval = () => import("./SignIn").then((m) => m.AwaitingApproval);
const loadNamesake = () => import("./players").then((m) => m.Namesake);
const loadAcceptedAgain = () => import("./players").then((m) => m.AcceptedAgain);

/** The ways in which this browser may be about to lose a player, or to double one. */
function Warnings() {
  return (
    <>
      {storageBlocked.value && (
        <p class="notice gold">
          {t("This browser blocks site data, so a reload will lose your name and your seat.")}
        </p>
      )}
      {namesake.value && namesake.value.given === session.player.value?.name && (
        <LazyPart load={loadNamesake} props={{}} />
      )}
      {signInRequest.value && <LazyPart load={loadAwaitingApproval} props={{}} />}
      {identities.saved.value.some(({ refused }) => refused) && (
        <LazyPart load={loadAcceptedAgain} props={{}} />
      )}
    </>
  );
}
