import { useApi } from "../../app/api";
import { report } from "../../app/toasts";
import { raceTime } from "../../app/words";
import { createRoom } from "../../room/doors";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { ghostOf, withQuery } from "../common/address";
import { Glyph } from "../common/Glyph";
import type { Leaderboard, TimeEntry } from "../common/shapes";

/** The ways to take on a deal oneself. */
export function ThisDeal({ game, deal }: { game: GameId; deal: string }) {
  const query = { deal, size: 1, player: session.player.value?.id };
  const { data } = useApi<Leaderboard<TimeEntry>>(withQuery(`api/leaderboards/${game}`, query));
  const [record, best] = [data?.entries[0], data?.me];
  return (
    <section class="panel stack replay-actions">
      <header>
        <h2>This deal</h2>
        <p class="small muted">
          Number <a href={withQuery("leaderboards", { game, deal })}>{deal}</a>
          {data && (record ? " · Record held by " : " · No record yet")}
          {record && <bdi>{record.name}</bdi>}
        </p>
      </header>
      {record && <Ghost entry={record}>Race the record</Ghost>}
      {best && best.player !== record?.player && <Ghost entry={best}>Race your best</Ghost>}
      <button
        type="button"
        class="button"
        onClick={() => createRoom({ settings: { game, seed: deal } }).catch(report)}
      >
        Open a room on this deal
      </button>
    </section>
  );
}

function Ghost({ entry, children }: { entry: TimeEntry; children: string }) {
  return (
    <a class="button" href={ghostOf(entry)}>
      <Glyph name="ghost" /> {children} <span class="muted numeric">{raceTime(entry.ms)}</span>
    </a>
  );
}
