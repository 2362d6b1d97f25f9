import { rich } from "../../i18n";
import type { StageView } from "../../protocol";
import { Confetti } from "../../table/Confetti";
import { Step } from "../rooms/tv/Podium";
import { resultWords } from "./standing";

/** The evening's last picture: the best three of the final, of those who came and still count. */
export function Champion({ winner, stage }: { winner: string; stage: StageView }) {
  // Where too few turned up for a final, there is a winner and no more.
  const finalists = stage.heats.length === 1 ? (stage.heats[0]?.racers ?? []) : [];
  const best = finalists.filter(({ struck, status }) => !struck && status !== "absent").slice(0, 3);
  return (
    <section class="tv-podium felt">
      <h2>{rich("<bdi>{winner}</bdi> wins!", { winner })}</h2>
      <ol>
        {best.map((racer, index) => (
          <Step key={racer.player} place={index + 1} result={resultWords(racer)}>
            <bdi class="truncate">{racer.name}</bdi>
          </Step>
        ))}
      </ol>
      <Confetti />
    </section>
  );
}
