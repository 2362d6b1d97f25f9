import { t } from "../../i18n";
import { moment } from "../../i18n/dates";
import { Slot } from "../../ui/feature";
import { ClubFrame, type ClubProps } from "./ClubFrame";
import { ClubInvite } from "./ClubInvite";
import { ClubRoom } from "./ClubRoom";
import { OpenRound } from "./manage/OpenRound";
import { RoundCard } from "./round/RoundCard";
import { PastRounds } from "./season/PastRounds";
import { SeasonTable } from "./season/SeasonTable";

export const Club = ({ id }: { id: string }) => (
  <ClubFrame id={id}>{(props) => <Play {...props} />}</ClubFrame>
);

function Play(props: ClubProps) {
  const { club, organiser } = props;
  // The QR code must not vanish when the first of a roomful has scanned it.
  const gathering = club.members.length === 1 || (organiser && !club.seasons.length);
  return (
    <>
      {club.open.map((round) => (
        <RoundCard key={round.id} round={round} brief />
      ))}
      {gathering && <ClubInvite club={club} />}
      {!club.open.length && <NoRound {...props} />}
      <div class="columns">
        {club.seasons.length > 0 && <SeasonTable season={club} />}
        <div class="stack">
          <PastRounds rounds={club.latest} />
          <ClubRoom club={club} />
          <Slot name="club" club={club.id} organiser={organiser} />
        </div>
      </div>
    </>
  );
}

function NoRound({ club, organiser, reload }: ClubProps) {
  return (
    <section class="panel stack">
      <h2>{t("No round is open")}</h2>
      <p class="muted">
        {club.next_round
          ? t("The next opens on {when}.", { when: moment(club.next_round) })
          : t("A round is one deal that every member plays once, whenever it suits them.")}{" "}
        {!organiser && !club.next_round && t("An organiser opens them.")}
      </p>
      {organiser && (
        <div class="row">
          <OpenRound club={club} onOpened={reload} primary={club.members.length > 1} />
          {!club.rhythm && (
            <a class="button" href={`c/${club.id}/members`}>
              {t("Set a rhythm")}
            </a>
          )}
        </div>
      )}
    </section>
  );
}
