import { rich, t } from "../../../i18n";
import type { Entry, Replay, Story, TimeEntry } from "../../../protocol";
import type { GameId } from "../../../rules";
import { session } from "../../../session";
import { route, useApi } from "../../../session/api";
import { ActionButton } from "../../../ui/ActionButton";
import { Details } from "../../../ui/controls";
import { PlaceCell, PlayerCell, RankingTable } from "../../../ui/RankingTable";
import { ghostOf, withParams, withQuery } from "../../../ui/router";
import { WayIcon } from "../../../ui/ways";
import { clockTime, raceTime, resultOf } from "../../../ui/words";
import { useDealsDay } from "../../rankings/Ranking";
import { createRoom } from "../../rooms/room/enter";
import { momentWords } from "../../rooms/watch/Commentary";
import type { Playback } from "./playback";
import { detailOf, type Seat } from "./seats";

export function Results({ race, seats }: { race: Replay; seats: Seat[] }) {
  return (
    <section class="panel replay-results" aria-label={t("Results")}>
      <RankingTable score={t("Result")}>
        {seats.map((seat) => (
          <tr key={seat.seat}>
            <PlaceCell
              place={seats.length > 1 ? seat.place : null}
              unearned={seat.status !== "won" || seat.void}
            />
            <PlayerCell
              player={seat}
              href={seat.player ? `p/${seat.player}` : withParams({ seat: seat.seat })}
            >
              <p class="detail">{detailOf(seat, seats)}</p>
            </PlayerCell>
            <td class="numeric score">
              {race.mistimed && seat.status === "won" ? t("Solved") : resultOf(seat)}
            </td>
          </tr>
        ))}
      </RankingTable>
    </section>
  );
}

/** The whole ticker, for these seats. Each line goes to its moment. */
export function Moments({ story, seats, playback }: { story: Story; seats: Seat[]; playback: Playback }) {
  if (!story.moments.some((moment) => seats.some(({ seat }) => seat === moment.seat))) return null;
  return (
    <Details label={t("How it went")}>
      <ol class="replay-moments">
        {story.moments.map((moment, index) => {
          const racer = seats.find(({ seat }) => seat === moment.seat);
          return (
            racer && (
              <li key={index} class={racer.className}>
                <button type="button" onClick={() => playback.seek(moment.ms)}>
                  <time class="ticker-time numeric">{clockTime(moment.ms)}</time>
                  {momentWords(moment, racer)}
                </button>
              </li>
            )
          );
        })}
      </ol>
    </Details>
  );
}

/** The ways to take on a deal oneself. */
export function ThisDeal({ game, deal }: { game: GameId; deal: string }) {
  const query = { deal, size: 1, player: session.player.value?.id };
  const { data } = useApi(route("api/leaderboards/{game}", { game, ...query }));
  const daily = useDealsDay(game, deal);
  const record = fastest(data?.entries[0], daily?.entries[0]);
  const best = fastest(data?.me, daily?.me);
  return (
    <>
      <p class="small muted">
        {rich("Deal number <link>{deal}</link>", {
          deal,
          link: (text) => <a href={withQuery("leaderboards", { game, deal })}>{text}</a>,
        })}
        {data && " · "}
        {data &&
          (record ? rich("Record held by <bdi>{name}</bdi>", { name: record.name }) : t("No record yet"))}
      </p>
      {record && <Ghost entry={record}>{t("Beat the record")}</Ghost>}
      {best && best.player !== record?.player && <Ghost entry={best}>{t("Beat your best")}</Ghost>}
      <ActionButton run={() => createRoom({ settings: { game, seed: deal } })}>
        <WayIcon name="race" /> {t("Race friends on this deal")}
      </ActionButton>
    </>
  );
}

const fastest = (...entries: (Entry | null | undefined)[]): TimeEntry | undefined =>
  entries.filter((entry) => entry?.kind === "time").sort((a, b) => a.ms - b.ms)[0];

function Ghost({ entry, children }: { entry: TimeEntry; children: string }) {
  return (
    <a class="button" href={ghostOf(entry)}>
      <WayIcon name="challenge" /> {children} <span class="muted numeric">{raceTime(entry.ms)}</span>
    </a>
  );
}
