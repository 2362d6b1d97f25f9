import { t } from "../../i18n";
import type { Feature } from "../../ui/feature";
import { NavLink } from "../../ui/Page";

export const clubs: Feature = {
  routes: {
    clubs: { load: () => import("./Clubs").then((m) => m.Clubs) },
    "join/:invite": { load: () => import("./Clubs").then((m) => m.Join) },
    "c/:id": { load: () => import("./Club").then((m) => m.Club) },
    "c/:id/room": { load: () => import("./Club").then((m) => m.ToTheRoom) },
    "c/:id/members": { load: () => import("./Manage").then((m) => m.Manage) },
    "c/:id/seasons": { load: () => import("./Seasons").then((m) => m.Seasons) },
    "round/:id": { load: () => import("./Round").then((m) => m.Round) },
  },
  slots: {
    nav: () => <NavLink path="clubs">{t("Clubs")}</NavLink>,
    player: { load: () => import("./Round").then((m) => m.SendToPlayer) },
  },
};
