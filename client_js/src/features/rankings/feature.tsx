import { t } from "../../i18n";
import type { Feature } from "../../ui/feature";
import { NavLink } from "../../ui/Page";

export const rankings: Feature = {
  routes: {
    leaderboards: { load: () => import("./Leaderboards").then((m) => m.Leaderboards) },
    "p/:player": { load: () => import("./Player").then((m) => m.Player) },
  },
  slots: { nav: () => <NavLink path="leaderboards">{t("Leaderboards")}</NavLink> },
};
