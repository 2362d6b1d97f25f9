import { t } from "../../i18n";
import type { Feature } from "../../ui/feature";
import { NavLink } from "../../ui/Page";

export const daily: Feature = {
  routes: { daily: { load: () => import("./Daily").then((m) => m.Daily) } },
  slots: { nav: () => <NavLink path="daily">{t("Daily deal")}</NavLink>, homeWays: DailyCard },
};

function DailyCard() {
  return (
    <section class="panel">
      <h2>{t("Daily deal")}</h2>
      <p class="small muted">{t("The same deal for everyone today, and one attempt each.")}</p>
      <a class="button" href="daily">
        {t("Today’s deal")}
      </a>
    </section>
  );
}
