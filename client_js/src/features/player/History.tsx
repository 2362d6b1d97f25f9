import { shortDate } from "../../i18n/dates";
import type { Paged, PastRace } from "../../protocol/shapes";
import { useLive } from "../../session/useLive";
import { Empty } from "../../table/Empty";
import { Answer } from "../../ui/Answer";
import { replayOf, wholeNumber, withQuery } from "../../ui/address";
import { Pager } from "../../ui/Pager";
import { capitalised, counted, GAME_NAMES, raceTime } from "../../ui/words";

const ORIGINS = { sealed: "Unranked", numbered: "Chosen deal", ghost: "Ghost race", daily: "Daily deal" };

export function History({ path }: { path: string }) {
  const live = useLive<Paged & { races: PastRace[] }>(
    withQuery(path, { page: wholeNumber("page") || null, size: 10 }),
  );
  return (
    <section class="panel stack" aria-labelledby="history">
      <h2 id="history">History</h2>
      <Answer to={live}>
        {(history) =>
          history.total ? (
            <>
              <table class="data ranking">
                <thead>
                  <tr>
                    <th class="ranking-rank">Place</th>
                    <th>Race</th>
                    <th class="numeric">Result</th>
                  </tr>
                </thead>
                <tbody>
                  {history.races.map((race) => (
                    <Row key={race.race ?? race.at} race={race} />
                  ))}
                </tbody>
              </table>
              <Pager of={history} />
            </>
          ) : (
            <Empty title="No races yet">
              <p class="muted">Each finished race will be here, with its replay.</p>
            </Empty>
          )
        }
      </Answer>
    </section>
  );
}

function Row({ race }: { race: PastRace }) {
  const { game, origin, settings, at, status, place, best, ms, ranked, rivals } = race;
  const won = status === "won";
  const result = won ? raceTime(ms) : counted(best, "card");
  const replay = replayOf(race);
  return (
    <tr>
      <td class="ranking-rank">
        <span data-rank={won && rivals.length ? place : 0}>{rivals.length ? place : "–"}</span>
      </td>
      <td class="fill">
        <p class="truncate">
          {rivals.length ? "Against " : "Solo"}
          {rivals.map(({ name, kind }, index) => (
            <>
              {index > 0 && ", "}
              <bdi>{name}</bdi>
              {kind !== "person" && ` (${kind})`}
            </>
          ))}
        </p>
        <p class="detail truncate">
          {shortDate(at)} · {GAME_NAMES[game]} · {ranked ? capitalised(settings.difficulty) : ORIGINS[origin]}
        </p>
      </td>
      <td class="numeric score">
        {replay ? <a href={replay}>{result}</a> : result}
        <p class="detail">
          {race.void ? "Struck off" : !replay ? "Still sealed" : won ? "Replay" : "Review"}
        </p>
      </td>
    </tr>
  );
}
