import { t } from "../../i18n";
import type { HeatView } from "../../protocol";
import { session } from "../../session";
import { Heat } from "./Heat";
import { cutWords, stageName } from "./standing";
import type { Tournament } from "./useTournament";

/** The bracket: the latest stage first, and in each the viewer's own heat first. */
export function Stages({ bracket: { stages }, news }: Tournament) {
  const me = session.player.value?.id;
  const isMine = ({ racers }: HeatView) => Number(racers.some(({ player }) => player === me));
  const shown = stages.map((stage, index) => (
    <section key={index} class="panel stack tournament-stage">
      {stage.heats.length > 1 ? (
        <header>
          <h2>{stageName(stage, index)}</h2>
          <p class="small muted">{cutWords(stage)}</p>
        </header>
      ) : (
        <h2 class="visually-hidden">{stageName(stage, index)}</h2>
      )}
      <div class="tournament-heats">
        {stage.heats
          .toSorted((a, b) => isMine(b) - isMine(a))
          .map((heat) => (
            <Heat
              key={heat.key}
              {...{ stage, heat, me }}
              progress={news?.stage === index + 1 ? news.progress[stage.heats.indexOf(heat)] : []}
            >
              {heat.race ? (
                <a class="button quiet small" href={`race/${heat.race}`}>
                  {t("Replay")}
                </a>
              ) : (
                heat.racers[0]?.place === null && (
                  <a class="button quiet small" href={`w/${heat.key}`}>
                    {t("Watch")}
                  </a>
                )
              )}
            </Heat>
          ))}
      </div>
    </section>
  ));
  return <>{shown.reverse()}</>;
}
