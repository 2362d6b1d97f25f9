import { useState } from "preact/hooks";
import { rich, t } from "../../i18n";
import { route, useApi } from "../../session/api";
import { DeadEnd, Loading, Page } from "../../ui/Page";
import { report } from "../../ui/toasts";
import { GAME_NAMES, raceTime } from "../../ui/words";
import { createRoom } from "./room/enter";

/** A link that dares its reader to race a recorded game. */
export function Challenge({ race, seat }: { race: string; seat: string }) {
  const { data, error } = useApi(route("api/races/{race}", { race }));
  const [busy, setBusy] = useState(false);
  const ghost = data?.racers[Number(seat)];
  if (error || (data && !ghost)) {
    return (
      <DeadEnd title={t("No such challenge")}>{error?.message ?? t("Nobody sat in that seat.")}</DeadEnd>
    );
  }
  const accept = (ready: boolean) => () => {
    setBusy(true);
    createRoom({ settings: { public: false }, ghost: { race, seat: Number(seat) } }, { ready })
      .catch(report)
      .finally(() => setBusy(false));
  };
  return (
    <Page title={t("A challenge")}>
      {data && ghost ? (
        <div class="panel stack narrow">
          <p class="eyebrow">
            {t("A challenge")} · {GAME_NAMES[data.game]}
          </p>
          <h1>{rich("Can you beat <bdi>{name}</bdi>?", { name: ghost.name })}</h1>
          <p>
            {ghost.status === "won"
              ? t("They won this deal in {time}.", { time: raceTime(ghost.ms) })
              : t("They got {count, plural, one {# card} other {# cards}} to the foundations.", {
                  count: ghost.best,
                })}{" "}
            {t("You get the same cards, and their ghost plays beside you at the pace they set.")}
          </p>
          <div class="row">
            <button type="button" class="button primary large" disabled={busy} onClick={accept(true)}>
              {t("Race the ghost")}
            </button>
            <button type="button" class="button quiet" disabled={busy} onClick={accept(false)}>
              {t("Bring friends")}
            </button>
          </div>
        </div>
      ) : (
        <Loading />
      )}
    </Page>
  );
}
