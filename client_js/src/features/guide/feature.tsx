import { t } from "../../i18n";
import type { Feature } from "../../ui/feature";
import { NavLink } from "../../ui/Page";

export const guide: Feature = {
  routes: { rules: { load: () => import("./Guide").then((m) => m.Guide) } },
  slots: { nav: () => <NavLink path="rules">{t("How to play")}</NavLink> },
};
