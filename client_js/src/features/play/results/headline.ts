import { t } from "../../../i18n";
import type { Standing } from "../../../protocol";
import { ranked } from "../../../session/standings";
import { raceTime, titleOf } from "../../../ui/words";

/** How a race ended, as `me` should hear it. */
export function headlineOf(
  racers: readonly Standing[],
  me: Standing | undefined,
): [headline: string, detail: string] {
  const [first, second] = ranked(racers);
  if (!first) return [t("Race over"), ""];
  const { best, moves } = first;
  const [name, time] = [titleOf(first), raceTime(first.ms)];
  const [won, mine] = [first.status === "won", first.id === me?.id];
  if (!second && !won)
    return [t("Not this time"), t("{best} of 52 cards reached the foundations.", { best })];
  if (second?.place === first.place) {
    return [
      t("A dead heat"),
      won ? t("Level at {time}.", { time }) : t("Level on {best} of 52 cards.", { best }),
    ];
  }
  if (!won) {
    return [
      mine ? t("You got furthest") : t("{name} got furthest", { name }),
      t("Nobody cleared the deal. The best was {best} of 52 cards.", { best }),
    ];
  }
  const headline = mine ? t("You win!") : t("{name} wins", { name });
  if (second?.status !== "won") {
    return [headline, t("{time} in {moves, plural, one {# move} other {# moves}}.", { time, moves })];
  }
  return [
    headline,
    t("{time} in {moves, plural, one {# move} other {# moves}}, {lead, number, ::.0} s ahead of {rival}.", {
      time,
      moves,
      lead: (second.ms - first.ms) / 1000,
      rival: titleOf(second),
    }),
  ];
}
