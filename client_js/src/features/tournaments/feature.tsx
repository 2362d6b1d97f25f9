import { rich } from "../../i18n";
import { type Feature, LazyPart } from "../../ui/feature";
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
    // A tournament's own page follows it already.
    banner: () => <Banners except={/^t\/(\w+)/.exec(currentUrl.value.path)?.[1]?.toLowerCase()} />,
    // Someone who is playing one heat is taken to another only once that game is over.
    race: ({ subscription, race }) =>
      (subscription.room.value?.occasion.kind !== "heat" ||
        race.racers[subscription.seat.value]?.status !== "racing") && <Banners hidden />,
  },
};

function Banners({ except, hidden }: { except?: string; hidden?: boolean }) {
  return entered.value.map(
    (id) => id !== except && <LazyPart key={id} load={loadBanner} props={{ id, hidden }} />,
  );
}

const loadBanner = () => import("./EntrantBanner").then((m) => m.EntrantBanner);
