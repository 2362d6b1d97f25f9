import "./commentary.css";
import { t } from "../../../i18n";
import type { Kind, Moment } from "../../../protocol";
import { moveWords } from "../../../table";
import { clockTime, raceTime, titleOf } from "../../../ui/words";

export interface Named {
  name: string;
  kind: Kind;
  /** The class that gives the racer's colour. */
  look: string;
}

export function momentWords({ kind, ms, number, move }: Moment, racer: Named): string {
  // The marks keep a right-to-left name from reordering the sentence.
  const name = `\u2068${titleOf(racer)}\u2069`;
  switch (kind) {
    case "lead":
      return t("{name} takes the lead", { name });
    case "slip":
      return number && move
        ? t("{name} lost the game at move {number}: {move}", { name, number, move: moveWords(move) })
        : t("{name} can no longer win without going back", { name });
    case "recovery":
      return t("{name} is back on a winning path", { name });
    case "restart":
      return t("{name} starts again", { name });
    case "won":
      return t("{name} wins the deal in {time}", { name, time: raceTime(ms) });
    case "resigned":
      return t("{name} resigned", { name });
    case "lost":
      return t("{name} is out of moves", { name });
  }
}

interface Props {
  moments: readonly Moment[];
  /** By seat. */
  racers: readonly Named[];
  lines: number;
}

/** The latest news, newest on top. */
export function Ticker({ moments, racers, lines }: Props) {
  return (
    <div class="ticker" role="log" aria-label={t("Commentary")} style={{ "--lines": lines }}>
      {moments.slice(-lines).map((moment) => {
        const racer = racers[moment.seat];
        return (
          racer && (
            <p key={`${moment.seat} ${moment.kind} ${moment.ms}`} class={racer.look} data-kind={moment.kind}>
              <time class="ticker-time numeric">{clockTime(moment.ms)}</time>
              <span>{momentWords(moment, racer)}</span>
            </p>
          )
        );
      })}
    </div>
  );
}
