import "./tournament.css";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { t } from "../../i18n";
import { localTime, shortDate } from "../../i18n/dates";
import type { Bracket } from "../../protocol";
import { session } from "../../session";
import { useClock } from "../../session/hooks";
import { RETRY_MS, type Tournament, useTournament } from "../../session/tournament";
import { stored } from "../../storage";
import { clockTime } from "../../ui/words";
import { enterRoom } from "../rooms/room/enter";
import { entrantStatus, entrantStatusWords } from "./bracket";
import { setEntered } from "./entered";

/** Keeps an entrant in touch with their tournament from any other page. */
export function EntrantBanner({ id, hidden }: { id: string; hidden?: boolean }) {
  const { tournament, error } = useTournament(id);
  useEffect(() => {
    if (error?.status === 404) setEntered(id, false);
  }, [error]);
  return tournament ? <Banner tournament={tournament} hidden={hidden} /> : null;
}

function Banner({ tournament, hidden }: { tournament: Tournament; hidden?: boolean }) {
  useHeatRedirect(tournament);
  const { bracket } = tournament;
  if (hidden || bracket.phase !== "running") return null;
  return (
    <div class="notice gold row">
      <p>
        <strong>
          <bdi>{bracket.name}</bdi>
        </strong>{" "}
        <span role="status">{entrantStatusWords(entrantStatus(bracket, session.player.value?.id))}</span>{" "}
        <NextStage bracket={bracket} />
      </p>
      <a class="button small" href={`t/${bracket.id}`}>
        {t("Bracket")}
      </a>
    </div>
  );
}

/** A hidden tab leaves the seat to one that is being looked at. */
const HIDDEN_WAIT_MS = 1500;
const STAGES_KEPT = 10;

/** The stages that this browser has been taken to. Whoever comes back from one may stay. */
const stagesJoined = stored<string[]>("tournament-stages", []);

export const goToHeat = (tournament: string): Promise<void> =>
  session.request("heat", { tournament }).then(({ code }) => enterRoom({ code }));

/** Takes an entrant to their heat as each stage starts. */
export function useHeatRedirect({ bracket, news }: Tournament): void {
  const { id } = bracket;
  const me = session.player.value?.id;
  const isIn = bracket.phase !== "finished" && bracket.entrants.some(({ player }) => player === me);
  useLayoutEffect(() => setEntered(id, isIn), [isIn]);
  // The bracket may lag, so the server is asked whether there is a heat.
  const stage = me && news?.stage ? `${id} ${news.stage} ${me}` : null;
  useEffect(() => {
    if (!stage) return;
    const go = () => {
      if (stagesJoined.peek().includes(stage)) return;
      stagesJoined.value = [...stagesJoined.peek().slice(-STAGES_KEPT), stage];
      goToHeat(id).catch(({ code }) => {
        if (code !== "unavailable") return;
        stagesJoined.value = stagesJoined.peek().filter((other) => other !== stage);
        timer = setTimeout(go, RETRY_MS);
      });
    };
    let timer = setTimeout(go, document.hidden ? HIDDEN_WAIT_MS : 0);
    return () => clearTimeout(timer);
  }, [stage]);
}

const HOUR_MS = 3_600_000;

/** When the next stage starts by itself, if it will. */
export function NextStage({ bracket: { starts, plan, stages } }: { bracket: Bracket }) {
  const left = -useClock(starts ?? 0);
  if (starts === null) return null;
  const time = clockTime(left + 999);
  const soon = !stages.length
    ? t("It starts in {time}.", { time })
    : plan.length === 1
      ? t("The final starts in {time}.", { time })
      : t("Stage {number} starts in {time}.", { number: stages.length + 1, time });
  return (
    <span role="timer">
      {left < HOUR_MS
        ? soon
        : t("It starts on {when} ({date}).", { when: localTime(starts), date: shortDate(starts) })}
    </span>
  );
}
