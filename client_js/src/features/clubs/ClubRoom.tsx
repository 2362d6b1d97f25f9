import { list, t } from "../../i18n";
import { localTime } from "../../i18n/dates";
import type { ClubPage } from "../../protocol";
import { CopyButton } from "../../ui/CopyButton";
import { useSharedBase } from "../../ui/Reach";
import { PointsTable } from "./season/PointsTable";

export function ClubRoom({ club }: { club: ClubPage }) {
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
        <a class={there.length ? "button primary" : "button"} href={`c/${club.id}/room`}>
          {t("Go to the room")}
        </a>
      </div>
      {club.next_night && (
        <details class="club-more">
          <summary>{t("Add club nights to your calendar")}</summary>
          <p class="small muted">{t("The link is yours alone, and follows any change of night.")}</p>
          <div class="row">
            <a class="button small" href={feed.replace(/^https?/, "webcal")}>
              {t("Subscribe")}
            </a>
            <CopyButton class="button small" text={feed}>
              {t("Copy calendar link")}
            </CopyButton>
          </div>
        </details>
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
