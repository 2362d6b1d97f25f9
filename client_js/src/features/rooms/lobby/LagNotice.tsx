import { useEffect } from "preact/hooks";
import { t } from "../../../i18n";
import { session } from "../../../session";
import type { Subscription } from "../../../session/subscription";

const EVERY_MS = 2000;
const SAMPLES = 3;
/** The gap between the two keeps a middling connection from flickering. */
const [POOR_MS, GOOD_MS] = [250, 150];

interface Props {
  subscription: Subscription;
  /** Whether the race has cards that cannot be sent ahead. */
  waits: boolean | undefined;
}

/** Times the connection in the lobby, and tells its player and the room if it is poor. */
export function LagNotice({ subscription, waits }: Props) {
  useEffect(() => {
    let trips: number[] = [];
    const measure = async () => {
      const me = subscription.me.peek();
      // A hidden page's answers are late through no fault of the network.
      if (!me || document.hidden || session.state.peek() !== "online") return;
      const sent = performance.now();
      await subscription.request("ping");
      trips = [...trips.slice(1 - SAMPLES), performance.now() - sent];
      const changed = trips.every((ms) => (me.lagging ? ms < GOOD_MS : ms > POOR_MS));
      if (changed && trips.length === SAMPLES)
        await subscription.request("report_lag", { lagging: !me.lagging });
    };
    // A break in the connection has a notice of its own.
    const timer = setInterval(() => measure().catch(() => {}), EVERY_MS);
    return () => clearInterval(timer);
  }, [subscription]);
  if (!subscription.me.value?.lagging) return null;
  return (
    <p class="notice small" role="status">
      {!waits
        ? t("Your connection is poor. Cards are sent ahead, so it should not slow you down.")
        : t("Your connection is poor. Without undo, face-down cards will be slow to turn.")}
    </p>
  );
}
