import "./tournament.css";
import type { ComponentChildren } from "preact";
import { t } from "../../i18n";
import { shortDate } from "../../i18n/dates";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { entrantCount } from "./standing";

const PHASES = { open: t("Open for entries"), running: t("Under way") };

/** A club's tournaments, or else the player's own. With none, and no `children`, it shows nothing. */
export function TournamentList({ club, children }: { club: string | null; children?: ComponentChildren }) {
  const player = session.player.value?.id;
  const listed = useApi(player ? route("api/tournaments", { club }) : null).data?.tournaments ?? [];
  if (!listed.length && !children) return null;
  return (
    <section class="panel stack">
      <h2>{club ? t("Tournaments") : t("Your tournaments")}</h2>
      {listed.length > 0 && (
        <ul class="tournament-list">
          {listed.map(({ id, name, phase, created, entrants }) => (
            <li key={id}>
              <a class="truncate" href={`t/${id}`}>
                <bdi>{name}</bdi>
              </a>
              <span class="small muted">
                {phase === "finished" ? shortDate(created) : PHASES[phase]} · {entrantCount(entrants)}
              </span>
            </li>
          ))}
        </ul>
      )}
      {children}
    </section>
  );
}

export const ClubTournaments = ({ club, organiser }: { club: string; organiser: boolean }) => (
  <TournamentList club={club}>
    {organiser && (
      <div class="row">
        <a class="button" href={`tournaments?club=${club}`}>
          {t("Run a tournament")}
        </a>
      </div>
    )}
  </TournamentList>
);
