import { t } from "../../i18n";
import type { Feature } from "../../ui/feature";
import { NavLink } from "../../ui/Page";
import { Offer } from "./Offer";

export const guide: Feature = {
  routes: {
    rules: { load: () => import("./Guide").then((m) => m.Guide) },
    learn: { load: () => import("./GuidedDeal").then((m) => m.GuidedDeal) },
  },
  slots: { nav: () => <NavLink path="rules">{t("How to play")}</NavLink>, banner: Offer },
};
