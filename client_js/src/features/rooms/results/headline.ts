import { t } from "../../../i18n";
import type { Standing } from "../../../protocol";
import { ranked } from "../../../session/standings";
import { ordinal, raceTime, reachOf, reachWords, titleOf } from "../../../ui/words";

type Headline = [headline: string, detail: string];

/** How a race ended, as `me` should hear it. To win is to get all 52 cards home, in whatever place. */
export function headlineOf(racers: readonly Standing[], me: Standing | undefined): Headline {
  const [first, second] = ranked(racers);
  if (!first) return [t("Race over"), ""];
  const reach = reachWords(first);
  const won = first.status === "won";
  if (second?.place === first.place) {
    return [
      t("A dead heat"),
      won ? t("Level at {time}.", { time: raceTime(first.ms) }) : t("Level on {reach}.", { reach }),
    ];
  }
  if (won) return victory(first, second, me);
  if (!second) return [t("Not this time"), t("The game reached {reach}.", { reach })];
  const [name, mine] = [titleOf(first), first.id === me?.id];
  if (reachOf(second) === reachOf(first)) {
    return [
      mine ? t("You got there first") : t("{name} got there first", { name }),
      t("Nobody solved the deal. It was level on {reach}, so the sooner comes first.", { reach }),
    ];
  }
  return [
    mine ? t("You got furthest") : t("{name} got furthest", { name }),
    t("Nobody solved the deal. The best was {reach}.", { reach }),
  ];
}

/** Others may have yet to play a round, so an attempt at one names no winner. */
export function attemptHeadlineOf(racers: readonly Standing[], me: Standing): Headline {
  return me.status === "won" ? [t("Solved!"), headlineOf(racers, me)[1]] : headlineOf([me], me);
}

function victory(first: Standing, second: Standing | undefined, me: Standing | undefined): Headline {
  const [name, mine] = [titleOf(first), first.id === me?.id];
  if (me?.status === "won" && !mine) {
    return [
      t("You won, in {place} place", { place: ordinal(me.place) }),
      t("{time} in {moves, plural, one {# move} other {# moves}}, {gap} behind {name}.", {
        time: raceTime(me.ms),
        moves: ownMoves(me),
        gap: margin(me.ms - first.ms),
        name,
      }),
    ];
  }
  const [time, moves] = [raceTime(first.ms), ownMoves(first)];
  const headline = mine ? t("You win!") : t("{name} wins", { name });
  if (second?.status !== "won") {
    return [headline, t("{time} in {moves, plural, one {# move} other {# moves}}.", { time, moves })];
  }
  return [
    headline,
    t("{time} in {moves, plural, one {# move} other {# moves}}, {lead} ahead of {rival}.", {
      time,
      moves,
      lead: margin(second.ms - first.ms),
      rival: titleOf(second),
    }),
  ];
}

function margin(ms: number): string {
  if (ms >= 60_000) return raceTime(ms);
  const seconds = ms / 1000;
  return ms < 100
    ? t("{seconds, number, ::.000} s", { seconds })
    : t("{seconds, number, ::.0} s", { seconds });
}

const ownMoves = ({ moves, finish_moves }: Standing): number => moves - finish_moves;
