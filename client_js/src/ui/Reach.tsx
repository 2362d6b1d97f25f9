import { rich, t } from "../i18n";
import { addressOf } from "../session";
import { route, useApi } from "../session/api";
import { reachOf } from "./addressReach";

/** The address to give to other devices: the one that the server names, or else this page's own. */
export function useSharedBase(): string {
  const own = addressOf("");
  const { data } = useApi(route("api/server", {}));
  return data?.url ? `${data.url}/` : own;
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
