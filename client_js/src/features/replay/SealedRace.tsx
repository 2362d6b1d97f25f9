import { DAY_MS, localTime } from "../../i18n/dates";
import type { DailyBoard } from "../../protocol/shapes";
import { useApi } from "../../session/api";
import { DeadEnd } from "../../ui/Page";
import { navigate } from "../../ui/router";

/** In place of a daily race that is still secret. Every game's day ends at once, so any of them can say when. */
export function SealedRace() {
  const { data } = useApi<DailyBoard>("api/daily/trigon?size=1");
  return (
    <DeadEnd title="Sealed for now" action={{ label: "The daily deal", run: () => navigate("daily") }}>
      This race was on a daily deal, which stays secret while anyone can still play it. {data && whenOf(data)}
    </DeadEnd>
  );
}

function whenOf({ now, opens }: DailyBoard): string {
  const yesterdays = opens - DAY_MS;
  return now < yesterdays
    ? `Yesterday’s opens on ${localTime(yesterdays)}, and today’s a day later.`
    : `It opens on ${localTime(opens)}.`;
}
