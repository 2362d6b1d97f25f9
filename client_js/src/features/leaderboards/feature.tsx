import { t } from "../../i18n";
import type { Feature } from "../../ui/feature";
import { NavLink } from "../../ui/Page";

export const leaderboards: Feature = {
  routes: { leaderboards: { load: () => import("./Leaderboards").then((m) => m.Leaderboards) } },
  slots: { nav: () => <NavLink path="leaderboards">{t("Leaderboards")}</NavLink> },
};
