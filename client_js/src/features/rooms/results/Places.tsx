import { rich, t } from "../../../i18n";
import type { RaceView, RoomView, Standing } from "../../../protocol";
import { route, useApi } from "../../../session/api";
import { ranked } from "../../../session/standings";
import { Icon } from "../../../ui/Icon";
import {
  againstPar,
  cardCount,
  exactTime,
  KIND_NAMES,
  movesMade,
  ordinal,
  raceTime,
} from "../../../ui/words";
import { outcomeOf } from "../race/Tracks";
import { Avatar, colourOf } from "../room/Avatar";

/** The final places, with each win against par, and the rule where it is not plain to see. */
export function Places({ room, race, mine }: { room: RoomView; race: RaceView; mine: number }) {
  const { racers, deal, settings } = race;
  const { game } = settings;
  const losers = racers.filter(({ status }) => status !== "won");
  const wanted = deal !== null && losers.length < racers.length;
  const par = useApi(wanted ? route("api/deals/{number}/par", { number: deal, game }) : null).data?.par;
  return (
    <>
      <ol class="results-places" aria-label={t("Results")}>
        {ranked(racers).map((racer) => (
          <li key={racer.seat} class={`${colourOf(room, racer.id)}${racer.seat === mine ? " mine" : ""}`}>
            <span class="results-place">
              {racer.place === 1 && racer.status === "won" ? (
                <Icon name="crown" label={ordinal(1)} />
              ) : (
                racers.length > 1 && ordinal(racer.place)
              )}
            </span>
            <Avatar room={room} player={racer} />
            <div class="room-member">
              <bdi class="truncate">{(room.members.find(({ id }) => id === racer.id) ?? racer).name}</bdi>
              <span class="small muted">
                {racer.kind !== "person" && `${KIND_NAMES[racer.kind]} · `}
                {racer.status === "won" ? movesMade(racer) : outcomeOf(racer)}
              </span>
            </div>
            <div class="results-score numeric">
              <strong>{racer.status === "won" ? raceTime(racer.ms) : cardCount(racer.best)}</strong>
              <span class="small muted">
                {racer.status === "won" ? par && againstPar(racer.moves - par) : tieBreak(racer, losers)}
              </span>
            </div>
          </li>
        ))}
      </ol>
      {losers.length > 1 && (
        <p class="small muted">
          {t(
            "Places go by the most cards ever on the foundations, then by who got there first. The bars have no part in it.",
          )}
        </p>
      )}
      {par && (
        <p class="small muted">
          {rich(
            "Par is <link>{par} moves</link>: the solver’s short win. Draws, undos and the table’s moves all count.",
            {
              par,
              link: (text) => (
                <a href={`leaderboards?game=${game}&board=moves&deal=${deal}`} target="_blank" rel="noopener">
                  {text}
                </a>
              ),
            },
          )}
        </p>
      )}
    </>
  );
}

function tieBreak({ id, best, ms }: Standing, losers: readonly Standing[]): string | false {
  const level = losers.filter((rival) => rival.id !== id && rival.best === best);
  const close = level.some((rival) => raceTime(rival.ms) === raceTime(ms));
  return best > 0 && level.length > 0 && t("reached at {time}", { time: (close ? exactTime : raceTime)(ms) });
}
