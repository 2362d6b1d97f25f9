import { rich } from "../../i18n";
import { type Feature, useLoaded } from "../../ui/feature";
import { currentUrl } from "../../ui/router";
import { entered } from "./entered";

export const tournaments: Feature = {
  routes: {
    tournaments: { load: () => import("./Organise").then((m) => m.Organise) },
    "t/:id": { load: () => import("./TournamentPage").then((m) => m.TournamentPage) },
    "t/:id/tv": { load: () => import("./Tv").then((m) => m.Tv) },
  },
  slots: {
    club: { load: () => import("./Organise").then((m) => m.ClubTournaments) },
    home: () => (
      <p class="small muted">
        {rich("A bigger crowd? <link>Run a tournament</link> for up to 256.", {
          link: (text) => <a href="tournaments">{text}</a>,
        })}
      </p>
    ),
    // A tournament's own page follows it, and a socket follows only one.
    banner: () =>
      entered.value && !currentUrl.value.path.startsWith("t/") && <EntrantBanner id={entered.value} />,
    race: ({ subscription }) =>
      entered.value &&
      subscription.room.value?.occasion.kind !== "heat" && <EntrantBanner id={entered.value} hidden />,
  },
};

const loadBanner = () => import("./EntrantBanner").then((m) => m.EntrantBanner);

function EntrantBanner(props: { id: string; hidden?: boolean }) {
  const Shown = useLoaded(loadBanner);
  return Shown && Shown !== "failed" ? <Shown key={props.id} {...props} /> : null;
}
