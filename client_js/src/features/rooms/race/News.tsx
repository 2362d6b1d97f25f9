import { useSignalEffect } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { Standing } from "../../../protocol";
import { leaderOf } from "../../../session/standings";
import type { Subscription } from "../../../session/subscription";
import { sounds } from "../../../table/sounds";
import { raceTime, titleOf } from "../../../ui/words";

/** What changed between two looks at the standings that is worth a racer's glance. */
function newsOf(before: readonly Standing[], now: readonly Standing[], mine: number): string | null {
  const done = now.find(
    (racer, seat) => seat !== mine && before[seat]?.status === "racing" && racer.status !== "racing",
  );
  if (done?.status === "won")
    return t("{name} won in {time}", { name: titleOf(done), time: raceTime(done.ms) });
  if (done?.removed) return t("{name} was removed", { name: titleOf(done) });
  if (done?.status === "resigned") return t("{name} resigned", { name: done.name });
  const leader = leaderOf(now);
  if (leader === null || leader === leaderOf(before)) return null;
  return leader === mine
    ? t("You take the lead")
    : t("{name} takes the lead", { name: titleOf(now[leader] as Standing) });
}

/** Calls out lead changes and finishes, to eyes, ears and screen readers. */
export function News({ subscription }: { subscription: Subscription }) {
  const [news, setNews] = useState<{ text: string }>();
  const seen = useRef(subscription.racers.peek());
  useSignalEffect(() => {
    const [before, now, mine] = [seen.current, subscription.racers.value, subscription.seat.peek()];
    seen.current = now;
    const text = newsOf(before, now, mine);
    if (text) setNews({ text });
    const [led, leads] = [leaderOf(before) === mine, leaderOf(now) === mine];
    if (led !== leads) (leads ? sounds.tookLead : sounds.lostLead)();
  });
  return (
    <div class="race-news" role="status">
      {news && (
        <p key={news} class="truncate">
          {news.text}
        </p>
      )}
    </div>
  );
}
