import { useState } from "preact/hooks";
import type { Racer } from "../../protocol";
import type { GameId } from "../../rules";
import { useApi } from "../../session/api";
import { DeadEnd, Loading, Page } from "../../ui/Page";
import { report } from "../../ui/toasts";
import { counted, GAME_NAMES, raceTime } from "../../ui/words";
import { createRoom } from "./room/enter";

/** A link that dares its reader to race a recorded game. */
export function Challenge({ race, seat }: { race: string; seat: string }) {
  const { data, error } = useApi<{ game: GameId; racers: Racer[] }>(`api/races/${encodeURIComponent(race)}`);
  const [busy, setBusy] = useState(false);
  const ghost = data?.racers[Number(seat)];
  if (error || (data && !ghost)) {
    return <DeadEnd title="No such challenge">{error?.message ?? "Nobody sat in that seat."}</DeadEnd>;
  }
  const accept = (ready: boolean) => () => {
    setBusy(true);
    createRoom({ settings: { public: false }, ghost: { race, seat: Number(seat) } }, { ready })
      .catch(report)
      .finally(() => setBusy(false));
  };
  return (
    <Page title="A challenge">
      {data && ghost ? (
        <div class="panel stack narrow">
          <p class="eyebrow">A challenge · {GAME_NAMES[data.game]}</p>
          <h1>
            Can you beat <bdi>{ghost.name}</bdi>?
          </h1>
          <p>
            {ghost.status === "won"
              ? `They cleared this deal in ${raceTime(ghost.ms)}. `
              : `They got ${counted(ghost.best, "card")} to the foundations. `}
            You get the same cards, and their ghost plays beside you at the pace they set.
          </p>
          <div class="row">
            <button type="button" class="button primary large" disabled={busy} onClick={accept(true)}>
              Race the ghost
            </button>
            <button type="button" class="button quiet" disabled={busy} onClick={accept(false)}>
              Bring friends
            </button>
          </div>
        </div>
      ) : (
        <Loading />
      )}
    </Page>
  );
}
