import "./overlay.css";
import { t } from "../../../i18n";
import { useSubscription } from "../../../session/hooks";
import type { Subscription } from "../../../session/subscription";
import { useTitle, useWakeLock } from "../../../ui/Page";
import { currentUrl } from "../../../ui/router";
import { useRootData } from "../../../ui/useRootData";
import { GAME_NAMES } from "../../../ui/words";
import { Clock } from "../race/Clock";
import { Tracks } from "../race/Tracks";
import { Members } from "../room/Members";
import { RoomView } from "../room/RoomPage";

/** A watch-only link. */
export function KeyPage({ pass }: { pass: string }) {
  const subscription = useSubscription({ type: "watch", key: pass });
  useWakeLock();
  return currentUrl.value.query.has("overlay") ? (
    <Overlay subscription={subscription} />
  ) : (
    <RoomView subscription={subscription} />
  );
}

/** Standings on a transparent page, for a browser source in OBS. */
function Overlay({ subscription }: { subscription: Subscription }) {
  useTitle(t("Standings"));
  useRootData("screen", "overlay");
  const [room, ended] = [subscription.room.value, subscription.ended.value];
  const race = room?.phase !== "lobby" && room?.race;
  return (
    <main class="overlay">
      <header class="row spread">
        <h1 class="eyebrow">{room ? GAME_NAMES[room.settings.game] : t("Same Deal")}</h1>
        {race && <Clock race={race} />}
      </header>
      {ended ? (
        <p>{ended.text}</p>
      ) : race ? (
        <Tracks subscription={subscription} />
      ) : (
        room && <Members subscription={subscription} room={room} />
      )}
    </main>
  );
}
