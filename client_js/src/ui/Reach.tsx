import { rich, t } from "../i18n";
import { addressOf } from "../session";
import { route, useApi } from "../session/api";
import { reachOf } from "./addressReach";

/** For several links, at the cost of one request. */
export function useLinks() {
  const { data } = useApi(route("api/server", {}));
  const base = data?.url ? `${data.url}/` : addressOf("");
  // A fragment never reaches a server's log.
  const invitation = (path: string) =>
    data?.key ? `${base}${path}${path.includes("#") ? "&" : "#"}key=${data.key}` : base + path;
  return { base, invitation };
}

/** The address to give to other devices: the one that the server names, or else this page's own. */
export const useSharedBase = (): string => useLinks().base;

/** A link to `path` that also lets its reader through the door. */
export const useInvitation = (path: string): string => useLinks().invitation(path);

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
