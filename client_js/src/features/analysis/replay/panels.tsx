import { rich, t } from "../../../i18n";
import type { Entry, Story, TimeEntry } from "../../../protocol";
import type { GameId } from "../../../rules";
import { session } from "../../../session";
import { route, useApi } from "../../../session/api";
import { ActionButton } from "../../../ui/ActionButton";
import { Glyph } from "../../../ui/Glyph";
import { ghostOf, withQuery } from "../../../ui/router";
import { clockTime, raceTime } from "../../../ui/words";
import { useDealsDay } from "../../rankings/Ranking";
import { createRoom } from "../../rooms/room/enter";
import { momentWords } from "../../rooms/watch/Commentary";
import type { Playback } from "./playback";
import type { Seat } from "./seats";

/** The whole ticker, for these seats. Each line goes to its moment. */
export function Moments({ story, seats, playback }: { story: Story; seats: Seat[]; playback: Playback }) {
  if (!story.moments.some((moment) => seats.some(({ seat }) => seat === moment.seat))) return null;
  return (
    <section class="panel stack">
      <h2>{t("How it went")}</h2>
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
    </section>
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
    <section class="panel stack replay-actions">
      <header>
        <h2>{t("This deal")}</h2>
        <p class="small muted">
          {rich("Number <link>{deal}</link>", {
            deal,
            link: (text) => <a href={withQuery("leaderboards", { game, deal })}>{text}</a>,
          })}
          {data && " · "}
          {data &&
            (record ? rich("Record held by <bdi>{name}</bdi>", { name: record.name }) : t("No record yet"))}
        </p>
      </header>
      {record && <Ghost entry={record}>{t("Race the record")}</Ghost>}
      {best && best.player !== record?.player && <Ghost entry={best}>{t("Race your best")}</Ghost>}
      <ActionButton run={() => createRoom({ settings: { game, seed: deal } })}>
        {t("Open a room on this deal")}
      </ActionButton>
    </section>
  );
}

const fastest = (...entries: (Entry | null | undefined)[]): TimeEntry | undefined =>
  entries.filter((entry) => entry?.kind === "time").sort((a, b) => a.ms - b.ms)[0];

function Ghost({ entry, children }: { entry: TimeEntry; children: string }) {
  return (
    <a class="button" href={ghostOf(entry)}>
      <Glyph name="ghost" /> {children} <span class="muted numeric">{raceTime(entry.ms)}</span>
    </a>
  );
}
