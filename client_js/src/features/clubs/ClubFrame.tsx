import "../../ui/styles/lists.css";
import "./clubs.css";
import type { ComponentChildren } from "preact";
import { t } from "../../i18n";
import type { ClubPage } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { NavLink, Page } from "../../ui/Page";
import { GAME_NAMES } from "../../ui/words";
import { isGone, REFRESH, Unavailable } from "./Unavailable";
import { memberCount } from "./words";

export interface ClubProps {
  club: ClubPage;
  organiser: boolean;
  reload: () => void;
}

/** What each of a club's pages begins with. */
export function ClubFrame({
  id,
  children,
}: {
  id: string;
  children: (props: ClubProps) => ComponentChildren;
}) {
  const { data: club, error, reload } = useApi(route("api/clubs/{club}", { club: id }), REFRESH);
  if (club?.id !== id || isGone(error)) return <Unavailable error={error} />;
  const organiser = club.members.some(
    ({ player, organiser }) => organiser && player === session.player.value?.id,
  );
  return (
    <Page title={club.name}>
      <header class="club-head">
        <div>
          <p class="eyebrow">
            {GAME_NAMES[club.game]} · {memberCount(club.members.length)}
          </p>
          <h1>
            <bdi>{club.name}</bdi>
          </h1>
        </div>
        <nav aria-label={t("Club")}>
          <NavLink path={`c/${id}`}>{t("Play")}</NavLink>
          <NavLink path={`c/${id}/seasons`}>{t("Seasons")}</NavLink>
          <NavLink path={`c/${id}/members`}>{organiser ? t("Organise") : t("Members")}</NavLink>
        </nav>
      </header>
      {children({ club, organiser, reload })}
    </Page>
  );
}
