import { rich, t } from "../i18n";
import { addressOf } from "../session";
import { route, useApi } from "../session/api";
import { reachOf } from "./addressReach";

function useServer() {
  const { data } = useApi(route("api/server", {}));
  return { base: data?.url ? `${data.url}/` : addressOf(""), key: data?.key };
}

/** The address to give to other devices: the one that the server names, or else this page's own. */
export const useSharedBase = (): string => useServer().base;

/** A link to `path` that also lets its reader through the door. A fragment never reaches a server's log. */
export function useInvitation(path: string): string {
  const { base, key } = useServer();
  return key ? `${base}${path}${path.includes("#") ? "&" : "#"}key=${key}` : base + path;
}

export function ReachWarning({ base }: { base: string }) {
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
