import { rich, t } from "../../../i18n";
import type { RaceView, RoomView, Standing } from "../../../protocol";
import { route, useApi } from "../../../session/api";
import { raceTime, rankAmong } from "../../../ui/words";

interface Props {
  room: RoomView;
  race: RaceView;
  racer: Standing;
}

/** How a solved deal compares with its player's best, where it was a fair test. */
export function Best({ room: { occasion }, race, racer }: Props) {
  const { hints, live_chosen } = race.settings;
  if (racer.status !== "won" || racer.void || race.mistimed || hints || live_chosen) return null;
  if (occasion.kind === "open" && !occasion.circle) return <OnLeaderboard race={race} racer={racer} />;
  // A club keeps its own bests for its rounds.
  const isClubRound = occasion.kind === "round" && occasion.club;
  const isUnseen = ["sealed", "daily"].includes(race.origin) && occasion.kind !== "along";
  return isUnseen && !isClubRound ? <InGame race={race} racer={racer} /> : null;
}

/** Against the leaderboard that this race counts for, which hears of it only once everyone has finished. */
function OnLeaderboard({ race, racer }: Omit<Props, "room">) {
  const { game, difficulty } = race.settings;
  const sealed = race.origin === "sealed";
  const which = sealed ? { difficulty } : { deal: race.deal };
  const { data } = useApi(route("api/leaderboards/{game}", { game, ...which, size: 1, player: racer.id }), {
    live: true,
  });
  if (!data) return null;
  const entry = data.me?.kind === "time" ? data.me : null;
  const rank = entry && entry.ms <= racer.ms && rankAmong(entry.rank, data.total);
  const href = `leaderboards?game=${game}&${sealed ? `difficulty=${difficulty}` : `deal=${race.deal}`}`;
  return (
    <p class="results-best">
      <Verdict ms={racer.ms} best={entry?.ms} />{" "}
      {rank &&
        rich(
          "That is <link>{rank} on {deals, select, easy {easy deals} medium {medium deals} hard {hard deals} other {this deal}}</link>.",
          {
            rank,
            deals: sealed ? difficulty : "one",
            link: (text) => (
              <a href={href} target="_blank" rel="noopener">
                {text}
              </a>
            ),
          },
        )}
    </p>
  );
}

/** Against all of the player's timed deals of this game. */
function InGame({ race, racer }: Omit<Props, "room">) {
  const { data } = useApi(route("api/players/{player}", { player: racer.id }));
  if (!data) return null;
  return (
    <p class="results-best">
      <Verdict ms={racer.ms} best={data.games[race.settings.game]?.best_ms} />
    </p>
  );
}

/** `best` may or may not include this race yet. */
const Verdict = ({ ms, best }: { ms: number; best: number | null | undefined }) =>
  best && best < ms ? (
    t("Your best is {time}.", { time: raceTime(best) })
  ) : (
    <strong>{t("A personal best!")}</strong>
  );
