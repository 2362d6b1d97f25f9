import { useLayoutEffect } from "preact/hooks";
import { t } from "../../i18n";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { type Feature, LazyPart } from "../../ui/feature";
import { NavLink } from "../../ui/Page";
import { clubsHeight, isInAClub, noteMembership } from "./membership";

const loadToday = () => import("./Today").then((m) => m.Today);
const loadFinish = () => import("./Round").then((m) => m.Finish);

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
    homeLead: OwnClubs,
    results: ({ room: { occasion } }) =>
      occasion.kind === "round" ? <LazyPart load={loadFinish} props={{ id: occasion.round }} /> : null,
  },
};

function OwnClubs() {
  const { data, error } = useApi(session.player.value && route("api/clubs", {}), { retryMs: 5000 });
  useLayoutEffect(() => data && noteMembership(data.clubs.length > 0), [data]);
  if (!isInAClub() || error) return null;
  // The space is held until the clubs arrive, so that they do not move a button under a thumb.
  const height = clubsHeight.peek();
  return (
    <div class="home-clubs stack" style={height ? { "--last-height": `${height}px` } : undefined}>
      {data?.clubs.map(({ id }) => (
        <LazyPart key={id} load={loadToday} props={{ id }} />
      ))}
    </div>
  );
}
