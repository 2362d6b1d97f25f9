import { rich, t } from "../../i18n";
import { route, useApi } from "../../session/api";
import { ActionButton } from "../../ui/ActionButton";
import { ErrorPage, Loading, Page } from "../../ui/Page";
import { GAME_NAMES, raceTime, reachWords } from "../../ui/words";
import { createRoom } from "./room/enter";

/** A link that dares its reader to race a recorded game. */
export function Challenge({ race, seat }: { race: string; seat: string }) {
  const { data, error } = useApi(route("api/races/{race}", { race }));
  const ghost = data?.racers[Number(seat)];
  if (error || (data && !ghost)) {
    return (
      <ErrorPage title={t("No such challenge")}>{error?.message ?? t("Nobody sat in that seat.")}</ErrorPage>
    );
  }
  const accept = (ready: boolean) => () =>
    createRoom({ settings: { public: false }, ghost: { race, seat: Number(seat) } }, { ready });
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
              : t("They reached {reach}.", { reach: reachWords(ghost) })}{" "}
            {t("You get the same cards, and their ghost plays beside you at the pace they set.")}
          </p>
          {data.mistimed && <p class="notice">{t("Not timed: the server’s clock went wrong")}</p>}
          {ghost.void && <p class="notice">{t("Void")}</p>}
          <div class="row">
            <ActionButton class="primary large" run={accept(true)}>
              {t("Race the ghost")}
            </ActionButton>
            <ActionButton class="quiet" run={accept(false)}>
              {t("Bring friends")}
            </ActionButton>
          </div>
        </div>
      ) : (
        <Loading />
      )}
    </Page>
  );
}
