import { t } from "../../i18n";
import { route, useApi } from "../../session/api";

export function OwnerLink() {
  if (!useApi(route("session", {})).data?.owner) return null;
  return (
    <a class="button" href="admin">
      {t("Owner’s page")}
    </a>
  );
}
