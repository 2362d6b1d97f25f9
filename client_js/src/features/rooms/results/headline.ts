import { t } from "../../../i18n";
import type { Standing } from "../../../protocol";
import { ranked } from "../../../session/standings";
import { ordinal, raceTime, reachOf, reachWords, titleOf } from "../../../ui/words";

import type { HeatMarks } from "./heat";

type Headline = [headline: string, detail: string];

type Placed = Pick<Standing, "name" | "kind" | "place" | "void"> & HeatMarks;

/** What outranks the story of the race itself: a tournament's title, a void winner, or a heat that was not raced out. */
export function rulingOn(racers: readonly Placed[], me?: Placed): Headline | null {
  const [first] = racers.toSorted((one, other) => one.place - other.place);
  const champion = racers.find((racer) => racer.champion);
  const bySeed =
    first?.tied || first?.absent ? t("Whoever started higher in the standings comes first.") : "";
  if (champion) {
    const name = champion.name;
    return [
      champion === me ? t("You win the tournament!") : t("{name} wins the tournament", { name }),
      bySeed,
    ];
  }
  const voided = me?.void ? me : first?.void && first;
  if (voided) return [t("The result of {name} does not count", { name: titleOf(voided) }), ""];
  if (first?.absent) return [t("Nobody came"), ""];
  return first?.tied ? [t("{name} comes first", { name: first.name }), bySeed] : null;
}

/** How a race ended, as `me` should hear it. */
export function headlineOf(racers: readonly (Standing & HeatMarks)[], me: Standing | undefined): Headline {
  const ruling = rulingOn(racers, me);
  if (ruling) return ruling;
  const [first, second] = ranked(racers.filter((racer) => !racer.absent && !racer.void));
  if (!first) return [t("Race over"), ""];
  const reach = reachWords(first);
  const won = first.status === "won";
  if (second?.place === first.place) {
    return [
      t("A tie"),
      won ? t("Level at {time}.", { time: raceTime(first.ms) }) : t("Level on {reach}.", { reach }),
    ];
  }
  if (won) return victory(first, second, me);
  if (!second) return [t("Not this time"), t("The game ended {reach} of the way through.", { reach })];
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
  return me.status === "won" && !me.void ? [t("Solved!"), headlineOf(racers, me)[1]] : headlineOf([me], me);
}

function victory(first: Standing, second: Standing | undefined, me: Standing | undefined): Headline {
  const [name, mine] = [titleOf(first), first.id === me?.id];
  if (me?.status === "won" && !mine) {
    return [
      t("Solved, in {place} place", { place: ordinal(me.place) }),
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
