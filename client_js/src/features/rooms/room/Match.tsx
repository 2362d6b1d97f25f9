import "./match.css";
import { t } from "../../../i18n";
import type { Match, RoomView } from "../../../protocol";
import { titleOf } from "../../../ui/words";

/** The name of whoever has just won the room's match. */
export function championOf({ match, race }: RoomView): string | null {
  const champion = race?.racers.find(({ id }) => id === match?.champion);
  return champion ? titleOf(champion) : null;
}

export const firstTo = (wins: number): string =>
  t("{wins, plural, one {First to # win} other {First to # wins}}", { wins });

/** A mark for each win that the match takes, filled for each that a player has. */
export function Pips({ match, player }: { match: Match; player: string }) {
  const [wins, needed] = [match.wins[player] ?? 0, match.first_to];
  return (
    <span
      class="match-pips"
      role="img"
      aria-label={t("{wins} of {needed, plural, one {# win} other {# wins}}", { wins, needed })}
    >
      {Array.from({ length: Math.max(needed, wins) }, (_, pip) => (
        <i key={pip} class={pip < wins ? "won" : undefined} />
      ))}
    </span>
  );
}

/** How the match stands, if the room is playing one. */
export function MatchScore({ room }: { room: RoomView }) {
  const { match, members, settings } = room;
  if (settings.first_to === null) return null;
  const champion = championOf(room);
  const winsOf = ({ id }: { id: string }) => match?.wins[id] ?? 0;
  return (
    <section class="match felt" aria-label={t("Match")}>
      <h3>{champion ? t("{name} won the match", { name: champion }) : firstTo(settings.first_to)}</h3>
      {match &&
        members
          .filter(winsOf)
          .sort((one, other) => winsOf(other) - winsOf(one))
          .map(({ id, name }) => (
            <p key={id} class="match-row">
              <bdi class="truncate">{name}</bdi>
              <Pips match={match} player={id} />
            </p>
          ))}
      {champion && <p class="small">{t("The next race opens a new match.")}</p>}
    </section>
  );
}
