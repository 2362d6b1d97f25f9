/** How a club's honours are named, drawn and put into words. */

import { andList, t } from "../../i18n";
import type { Champions, HonourCounts, Person, RoundPage, RoundStanding, WeekTitle } from "../../protocol";
import { session } from "../../session";
import { Avatar } from "../../ui/Avatar";
import { iconSet } from "../../ui/iconSet";
import { clockTime, raceTime } from "../../ui/words";
import { seasonName } from "./ClubFrame";

type Kind = keyof HonourCounts;

export const HONOUR_NAMES: Record<Kind, string> = {
  fastest: t("Fastest"),
  against_usual: t("Most improved"),
  week: t("Player of the week"),
  personal_best: t("Personal best"),
  streak: t("Weekly streak"),
};

export const HONOURS = Object.keys(HONOUR_NAMES) as Kind[];

export const HonourIcon = iconSet<Kind>({
  fastest: "M13 3L5 14h6l-1 7 9-11h-6z",
  against_usual: "M3 17l6-6 4 4 8-8M15 7h6v6",
  week: "M8 4h8v6a4 4 0 01-8 0zM8 6H4c0 3 1 5 4 5M16 6h4c0 3-1 5-4 5M12 14v6M8 20h8",
  personal_best: "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.4L12 17l-5.6 3.3 1.4-6.4L3 9.6 9.3 9z",
  streak: "M12 3c1 4 6 6 6 12a6 6 0 01-12 0c0-2 1-4 3-5 0 2 1 3 2 3 1-3 0-6 1-10z",
});

export const namesOf = (people: readonly Person[]): string => andList(people.map(({ name }) => name));

/** `48 s faster than usual`. */
function againstUsual(ms: number, usualMs: number): string {
  const seconds = Math.round(Math.abs(ms - usualMs) / 1000);
  if (!seconds) return t("as fast as usual");
  const gap = seconds < 100 ? t("{seconds} s", { seconds }) : clockTime(seconds * 1000);
  return ms < usualMs ? t("{gap} faster than usual", { gap }) : t("{gap} slower than usual", { gap });
}

export const usualOf = ({ ms, usual_ms }: RoundStanding): string | null =>
  ms && usual_ms ? againstUsual(ms, usual_ms) : null;

export const holders = (round: RoundPage, kind: RoundStanding["honours"][number]): RoundStanding[] =>
  round.standings.filter(({ honours }) => honours.includes(kind));

/** The winners of a club's round, side by side. Nobody is most improved until someone has a usual time. */
export function Winners({ round }: { round: RoundPage }) {
  const [fastest, improved] = [holders(round, "fastest"), holders(round, "against_usual")];
  if (!fastest[0]) return null;
  const own = round.standings.find(({ player }) => player === session.player.value?.id);
  const lacksOne = own?.status === "won" && !own.usual_ms && !own.mistimed;
  return (
    <>
      <dl class="club-winners">
        <Winner kind="fastest" who={fastest} how={raceTime(fastest[0].ms ?? 0)} />
        {improved[0] && <Winner kind="against_usual" who={improved} how={usualOf(improved[0])} />}
      </dl>
      {improved[0] && lacksOne && (
        <p class="small">{t("Once you have solved a few rounds, you can be the most improved too.")}</p>
      )}
    </>
  );
}

function Winner({ kind, who, how }: { kind: Kind; who: readonly Person[]; how: string | null }) {
  return (
    <div>
      <dt>
        <HonourIcon name={kind} /> {HONOUR_NAMES[kind]}
      </dt>
      <dd class="ranking-player">
        {who[0] && <Avatar player={{ id: who[0].player }} />}
        <div>
          {who.length > 0 && <bdi>{namesOf(who)}</bdi>} <p>{how}</p>
        </div>
      </dd>
    </div>
  );
}

/** The honours that one attempt earned. */
export function Badges({ standing: { honours, streak } }: { standing: RoundStanding }) {
  if (!honours.length) return null;
  return (
    <p class="club-badges">
      {HONOURS.filter((kind) => kind !== "week" && honours.includes(kind)).map((kind) => (
        <span key={kind} class="badge gold">
          <HonourIcon name={kind} /> {kind === "streak" ? weeksRunning(streak) : HONOUR_NAMES[kind]}
        </span>
      ))}
    </p>
  );
}

/** A season's honours, as an icon and a number for each kind. */
export function Tally({ counts }: { counts: HonourCounts }) {
  return (
    <span class="club-tally">
      {HONOURS.filter((kind) => counts[kind]).map((kind) => (
        <span key={kind} title={HONOUR_NAMES[kind]}>
          <HonourIcon name={kind} label={HONOUR_NAMES[kind]} />
          {counts[kind]}
        </span>
      ))}
    </span>
  );
}

export const weeksRunning = (weeks: number): string =>
  t("{weeks, plural, one {# week} other {# weeks}} in a row", { weeks });

export function championsLine({ season, champions, against_usual }: Champions): string {
  const [month, names] = [seasonName(season), namesOf(champions)];
  return against_usual.length
    ? t("Champions of {month}: {names} on points, {improved} as most improved", {
        month,
        names,
        improved: namesOf(against_usual),
      })
    : t("Champion of {month}: {names}", { month, names });
}

export function weekLine({ over, winners, ms, usual_ms }: WeekTitle): string {
  const [names, how] = [namesOf(winners), againstUsual(ms, usual_ms)];
  return over
    ? t("Player of the week: {names} ({how})", { names, how })
    : t("Leading this week: {names} ({how})", { names, how });
}
