import type { RaceView, Standing } from "../../../protocol";
import { ranked } from "../../../session/standings";
import { ShareText, useSharedBase } from "../../../ui/sharing";
import { GAME_NAMES, raceTime, reachWords, titleOf } from "../../../ui/words";
import { headlineOf } from "./headline";
import type { HeatMarks } from "./heat";

const MEDALS = ["🥇", "🥈", "🥉"];

/** The places in a few lines. They leave out the deal's number and the replay, which show the cards. */
export function ShareRace({ race, class: className }: { race: RaceView; class?: string }) {
  const line = (racer: Standing) =>
    racer.status === "won"
      ? `${MEDALS[racer.place - 1] ?? "✅"} ${titleOf(racer)}${race.mistimed ? "" : ` · ${raceTime(racer.ms)}`}`
      : `▫️ ${titleOf(racer)} · ${reachWords(racer)}`;
  const isPlaced = (racer: Standing & HeatMarks) => !racer.void && !racer.absent && racer.status !== "racing";
  const racers = ranked(race.racers.filter(isPlaced));
  const story =
    racers.length > 1 && !race.racers.some((racer) => racer.void)
      ? [`⭐ ${headlineOf(race.racers, undefined).join(" · ")}`]
      : [];
  const lines = [`🃏 ${GAME_NAMES[race.settings.game]}`, ...racers.map(line), ...story, useSharedBase()];
  return <ShareText text={lines.join("\n")} class={className} />;
}
