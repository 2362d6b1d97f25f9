import { t } from "../../i18n";
import { session } from "../../session";
import { stored } from "../../storage";

/** The player who last opened the owner's page here. Only they are shown the way to it. */
export const knownOwner = stored<string | null>("owner", null);

export function OwnerLink() {
  if (knownOwner.value !== session.player.value?.id) return null;
  return (
    <a class="button" href="admin">
      {t("Owner’s page")}
    </a>
  );
}
