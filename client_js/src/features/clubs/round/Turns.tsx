import { useState } from "preact/hooks";
import { t } from "../../../i18n";
import { shortDate } from "../../../i18n/dates";
import type { RoundPage } from "../../../protocol";
import type { GameId } from "../../../rules";
import { session } from "../../../session";
import { route, useApi } from "../../../session/api";
import { GamePicker } from "../../../ui/GamePicker";
import { REFRESH } from "../Unavailable";
import { ownStanding } from "./RoundCard";
import { SendRound } from "./SendRound";

export function Turns() {
  const { data } = useApi(route("api/turns", {}), REFRESH);
  const [game, setGame] = useState<GameId>("trigon");
  return (
    <section class="panel stack">
      <h2>{t("Just the two of you")}</h2>
      <p class="muted">{t("Play a fresh deal, then send it to a friend. They have a week to beat you.")}</p>
      <GamePicker compact value={game} onChange={setGame} />
      <SendRound game={game}>{t("Start a round")}</SendRound>
      {!!data?.rounds.length && (
        <ul class="club-lines">
          {data.rounds.map((round) => (
            <li key={round.id}>
              <a href={`round/${round.id}`}>
                <span class="muted">{shortDate(round.opened)}</span>
                <bdi class="truncate">{friendIn(round)}</bdi>
                <span class={round.may_play ? "badge gold" : "badge"}>{stateOf(round)}</span>
              </a>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

const friendIn = ({ standings, to_play }: RoundPage): string =>
  [...standings, ...to_play].find(({ player }) => player !== session.player.value?.id)?.name ?? t("By link");

function stateOf(round: RoundPage): string {
  if (!round.closed) return round.may_play ? t("Your turn") : t("Their turn");
  if (round.standings.length < 2) return t("Unanswered");
  if (round.standings.every(({ place }) => place === 1)) return t("A dead heat");
  return ownStanding(round)?.place === 1 ? t("Ahead") : t("Behind");
}
