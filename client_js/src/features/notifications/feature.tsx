import { computed } from "@preact/signals";
import { session } from "../../session";
import { load } from "../../storage";
import { type Feature, LazyPart, useLoaded } from "../../ui/feature";
import { Placeholder } from "./Placeholder";

// This runs on each load of a page, and on each change of player.
computed(() => session.player.value?.id).subscribe((player) => {
  if (player && load("push")) import("./push").then((m) => m.renewPush()).catch(() => {});
});

const loadWaiting = () => import("./Waiting").then((m) => m.Waiting);
const loadOffer = () => import("./Waiting").then((m) => m.PushOffer);

export const notifications: Feature = {
  routes: {},
  slots: {
    homeLead: Lead,
    home: () => session.player.value && <LazyPart load={loadOffer} props={{}} />,
    account: { load: () => import("./Waiting").then((m) => m.PushSetting) },
  },
};

/** A visitor with no name fetches none of this. */
function Lead() {
  const player = session.player.value;
  return player && <LoadedWaiting key={player.id} />;
}

function LoadedWaiting() {
  const Waiting = useLoaded(loadWaiting);
  if (Waiting === "failed") return null;
  return Waiting ? <Waiting /> : <Placeholder />;
}
