import { rich, t } from "../../../i18n";
import type { RaceView } from "../../../protocol";
import { route, useApi } from "../../../session/api";
import { raceTime, rankAmong } from "../../../ui/words";

/** Where a winner stands on the board that this race counts for. */
export function Best({ race, player }: { race: RaceView; player: string }) {
  const { game, difficulty } = race.settings;
  const sealed = race.origin === "sealed";
  const which = sealed ? { difficulty } : { deal: race.deal };
  // The result reaches the board a moment after the finish.
  const { data } = useApi(route("api/leaderboards/{game}", { game, ...which, size: 1, player }), {
    live: true,
  });
  if (data?.me?.kind !== "time") return null;
  const { rank, ms, race: best } = data.me;
  return (
    <p class={best === race.id ? "notice gold" : "notice"}>
      {best === race.id ? (
        <strong>{t("A personal best!")}</strong>
      ) : (
        t("Your best is {time}.", { time: raceTime(ms) })
      )}{" "}
      {rich(
        "That is <link>{rank} on {deals, select, easy {easy deals} medium {medium deals} hard {hard deals} other {this deal}}</link>.",
        {
          rank: rankAmong(rank, data.total),
          deals: sealed ? difficulty : "one",
          link: (text) => (
            <a
              href={`leaderboards?game=${game}&${sealed ? `difficulty=${difficulty}` : `deal=${race.deal}`}`}
              target="_blank"
              rel="noopener"
            >
              {text}
            </a>
          ),
        },
      )}
    </p>
  );
}
