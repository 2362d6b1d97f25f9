import { rich } from "../../i18n";
import { type Feature, useLoaded } from "../../ui/feature";
import { here } from "../../ui/router";
import { entered } from "./entered";

export const tournaments: Feature = {
  routes: {
    tournaments: { load: () => import("./Organise").then((m) => m.Organise) },
    "t/:id": { load: () => import("./TournamentPage").then((m) => m.TournamentPage) },
    "t/:id/tv": { load: () => import("./Tv").then((m) => m.Tv) },
  },
  slots: {
    club: { load: () => import("./TournamentList").then((m) => m.ClubTournaments) },
    home: () => (
      <p class="small muted">
        {rich("A bigger crowd? <link>Run a tournament</link> for up to 256.", {
          link: (text) => <a href="tournaments">{text}</a>,
        })}
      </p>
    ),
    // A tournament's own page follows it, and a socket follows only one.
    banner: () => entered.value && !here.value.path.startsWith("t/") && <Escort id={entered.value} />,
    race: ({ subscription }) =>
      entered.value &&
      subscription.room.value?.occasion.kind !== "heat" && <Escort id={entered.value} unseen />,
  },
};

const loadEscort = () => import("./Escort").then((m) => m.Escort);

function Escort(props: { id: string; unseen?: boolean }) {
  const Shown = useLoaded(loadEscort);
  return Shown && Shown !== "failed" ? <Shown key={props.id} {...props} /> : null;
}
