import { useEffect } from "preact/hooks";
import { t } from "../../i18n";
import type { Feature } from "../../ui/feature";
import { NavLink } from "../../ui/Page";
import { noteKnown } from "./known";

export const guide: Feature = {
  routes: {
    rules: { load: () => import("./Guide").then((m) => m.Guide) },
    learn: { load: () => import("./GuidedDeal").then((m) => m.GuidedDealPage) },
  },
  slots: {
    nav: () => <NavLink path="rules">{t("How to play")}</NavLink>,
    race: function NoteRaced({ subscription, race }) {
      const seated = !!race.racers[subscription.seat.value];
      useEffect(() => void (seated && noteKnown(race.settings.game)), [seated]);
      return null;
    },
  },
};
