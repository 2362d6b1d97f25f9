import { t } from "../../i18n";
import type { Feature } from "../../ui/feature";
import { NavLink } from "../../ui/Page";

export const home: Feature = {
  routes: {
    "": { load: () => import("./Home").then((m) => m.Home) },
    practise: { load: () => import("./Practise").then((m) => m.Practise) },
  },
  slots: { nav: () => <NavLink path="">{t("Play")}</NavLink> },
};
