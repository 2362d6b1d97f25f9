import { t } from "../../../i18n";
import type { Story } from "../../../protocol";
import { clockTime } from "../../../ui/words";
import { momentWords } from "../../rooms/commentary/Ticker";
import type { Playback } from "./playback";
import type { Seat } from "./seats";

/** The whole ticker, for these seats. Each line goes to its moment. */
export function Moments({ story, seats, playback }: { story: Story; seats: Seat[]; playback: Playback }) {
  if (!story.moments.some((moment) => seats.some(({ seat }) => seat === moment.seat))) return null;
  return (
    <section class="panel stack">
      <h2>{t("How it went")}</h2>
      <ol class="replay-moments">
        {story.moments.map((moment, index) => {
          const racer = seats.find(({ seat }) => seat === moment.seat);
          return (
            racer && (
              <li key={index} class={racer.look}>
                <button type="button" onClick={() => playback.seek(moment.ms)}>
                  <time class="ticker-time numeric">{clockTime(moment.ms)}</time>
                  {momentWords(moment, racer)}
                </button>
              </li>
            )
          );
        })}
      </ol>
    </section>
  );
}
