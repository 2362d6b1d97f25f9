import { useEffect } from "preact/hooks";
import { rich, t } from "../i18n";
import { addressOf, session } from "../session";
import { withKey } from "../session/address";
import { route, useApi } from "../session/api";
import { reachOf } from "./addressReach";
import { keyNote } from "./keyNote";

const RENEW_KEY_MS = 3_600_000;

/** For several links, at the cost of one request. */
export function useLinks() {
  const { data, reload: renew } = useApi(route("api/server", {}));
  const key = data?.key;
  const isPrivate = !!key;
  // Keys expire and can be cancelled, so a page that stays open fetches a new one.
  useEffect(() => {
    if (!isPrivate) return;
    const timer = setInterval(renew, RENEW_KEY_MS);
    let isListening = false;
    const stop = session.listen({
      // On a socket that is open already this is called at once, when the key is fresh.
      enter: () => isListening && renew(),
      receive: (message) => !Array.isArray(message) && message.type === "keys_changed" && renew(),
    });
    isListening = true;
    return () => {
      clearInterval(timer);
      stop();
    };
  }, [isPrivate]);
  const base = data?.url ? `${data.url}/` : addressOf("");
  return { base, isPrivate, key, invitation: (path: string) => withKey(base + path, key) };
}

/** The address to give to other devices: the one that the server names, or else this page's own. */
export const useSharedBase = (): string => useLinks().base;

/** A link to `path` that also lets its reader through the door. */
export const useInvitation = (path: string): string => useLinks().invitation(path);

/** Says where a link works, and for how long. */
export function ReachWarning({ base }: { base: string }) {
  const note = keyNote(base);
  return (
    <>
      {note && <p class="small">{note}</p>}
      <Reach base={base} />
    </>
  );
}

function Reach({ base }: { base: string }) {
  const reach = reachOf(base);
  if (reach === "world") return null;
  if (reach === "network")
    return <p class="small">{t("The link works only on the same Wi-Fi or network.")}</p>;
  return (
    <p class="notice gold">
      {rich(
        "<strong>Other devices cannot open this link.</strong> It works only on this computer. Start the server with <code>--lan</code> to let in everyone on your network.",
      )}
    </p>
  );
}
