import { t } from "../../i18n";
import { Slot } from "../../ui/feature";
import { ClubFrame, type ClubProps } from "./ClubFrame";
import { ClubInvite } from "./ClubInvite";
import { ClubRoom } from "./ClubRoom";
import { OpenRound } from "./manage/OpenRound";
import { RoundCard } from "./round/RoundCard";
import { PastRounds } from "./season/PastRounds";
import { SeasonTable } from "./season/SeasonTable";
import { moment } from "./words";

export const Club = ({ id }: { id: string }) => (
  <ClubFrame id={id}>{(props) => <Play {...props} />}</ClubFrame>
);

function Play(props: ClubProps) {
  const { club } = props;
  const alone = club.members.length === 1;
  return (
    <>
      {alone && <ClubInvite club={club} />}
      {club.open.map((round) => (
        <RoundCard key={round.id} round={round} brief />
      ))}
      {!club.open.length && <NoRound {...props} />}
      <div class="columns">
        {club.seasons.length > 0 && <SeasonTable season={club} />}
        <div class="stack">
          <PastRounds rounds={club.latest} />
          <ClubRoom club={club} />
          <Slot name="club" club={club.id} organiser={props.organiser} />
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
