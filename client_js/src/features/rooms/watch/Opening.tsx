import "./opening.css";
import type { ComponentChildren } from "preact";
import { t } from "../../../i18n";
import { BoardView } from "../../../table";
import { clockTime } from "../../../ui/words";
import type { Coverage } from "./useCoverage";

/** What a delayed spectator sees until the boards start: the deal, and the reason to wait. */
export function Opening({ coverage, children }: { coverage: Coverage; children?: ComponentChildren }) {
  const { racers, clock, behind } = coverage;
  const deal = racers.find(({ board }) => board)?.board;
  const wait = Math.min(-clock, behind);
  return (
    <div class="opening">
      <section class="opening-deal felt">
        <h2>{t("Everyone starts from this deal")}</h2>
        {deal && <BoardView board={deal} />}
      </section>
      <section class="opening-wait felt">
        <h2 class="numeric">{t("The boards start in {time}", { time: clockTime(wait + 999) })}</h2>
        <span class="track-bar" style={{ "--done": 1 - wait / behind }} />
        <p>
          {t("You see each move {seconds} seconds late, so that no racer can peek at hidden cards.", {
            seconds: Math.round(behind / 1000),
          })}
        </p>
      </section>
      {children}
    </div>
  );
}
