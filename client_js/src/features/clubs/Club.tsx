import { useEffect, useState } from "preact/hooks";
import { list, t } from "../../i18n";
import { localTime } from "../../i18n/dates";
import type { ClubPage } from "../../protocol";
import { session } from "../../session";
import { ApiError } from "../../session/api";
import { Avatar } from "../../ui/Avatar";
import { Details } from "../../ui/controls";
import { Slot } from "../../ui/feature";
import { CopyButton, useSharedBase } from "../../ui/sharing";
import { WayLabel } from "../../ui/ways";
import { enterRoom } from "../rooms/room/enter";
import { ClubFrame, ClubInvite, type ClubProps, Unavailable } from "./ClubFrame";
import { OpenRound } from "./Manage";
import { CurrentRounds } from "./Round";
import { PastRounds } from "./Seasons";
import { PointsTable, SeasonTable } from "./Standings";
import { News } from "./Today";

export const Club = ({ id }: { id: string }) => (
  <ClubFrame id={id}>{(props) => <Play {...props} />}</ClubFrame>
);

function Play(props: ClubProps) {
  const { club, organiser } = props;
  // The QR code must not vanish when the first of a roomful has scanned it.
  const gathering = club.members.length === 1 || (organiser && !club.seasons.length);
  return (
    <>
      <CurrentRounds club={club} />
      <News club={club} />
      {gathering && <ClubInvite club={club} secondary={club.open.length > 0} />}
      {organiser && !club.open.length && !club.rhythm && <NoSchedule {...props} primary={!gathering} />}
      <div class="columns">
        <SeasonTable season={club} />
        <div class="stack">
          <PastRounds season={club} />
          <ClubRoom club={club} />
          <Slot name="club" club={club.id} organiser={organiser} />
        </div>
      </div>
    </>
  );
}

function NoSchedule({ club, reload, primary }: ClubProps & { primary: boolean }) {
  return (
    <div class="row">
      <OpenRound club={club} onOpened={reload} primary={primary} />
      <a class="button" href={`c/${club.id}/members`}>
        {t("Schedule")}
      </a>
    </div>
  );
}

function ClubRoom({ club }: { club: ClubPage }) {
  const feed = `${useSharedBase()}api/clubs/${club.id}/calendar.ics?key=${club.calendar_key}`;
  const there = club.in_room.map(({ name }) => name);
  return (
    <section class="panel stack">
      <h2>{t("The club’s room")}</h2>
      <p class="muted" role="status">
        {there.length ? t("There now: {names}", { names: list(there) }) : t("Race live, whenever you meet.")}
      </p>
      {club.next_night && (
        <p>{t("Club night is {when}, your time.", { when: localTime(club.next_night) })}</p>
      )}
      <div class="row">
        <a class="button" href={`c/${club.id}/room`}>
          <WayLabel way="race" />
        </a>
        {club.in_room.map(({ player }) => (
          <Avatar key={player} player={{ id: player }} />
        ))}
      </div>
      {club.next_night && (
        <Details label={t("Add club nights to your calendar")}>
          <p class="small muted">{t("The link is yours alone, and follows any change of night.")}</p>
          <div class="row">
            <a class="button small" href={feed.replace(/^https?/, "webcal")}>
              {t("Subscribe")}
            </a>
            <CopyButton class="button small" text={feed}>
              {t("Copy calendar link")}
            </CopyButton>
          </div>
        </Details>
      )}
      {club.live.length > 0 && (
        <PointsTable
          caption={t("Live races")}
          rows={club.live}
          details={({ played, wins }) => [
            t("{played, plural, one {# live race} other {# live races}}", { played }),
            t("{wins, plural, one {# win} other {# wins}}", { wins }),
          ]}
        />
      )}
    </section>
  );
}

/** The permanent link. It leads to whichever room the club is using. */
export function ToTheRoom({ id }: { id: string }) {
  const [refusal, setRefusal] = useState<ApiError>();
  const player = session.player.value?.id;
  useEffect(() => {
    setRefusal(undefined);
    if (!player) return;
    let wanted = true;
    session.request("club_room", { club: id }).then(
      ({ code }) => wanted && enterRoom({ code }, true),
      ({ message, code }) => wanted && setRefusal(new ApiError(message, code === "not_found" ? 404 : 400)),
    );
    return () => {
      wanted = false;
    };
  }, [id, player]);
  return <Unavailable error={player ? refusal : new ApiError("", 404)} />;
}
