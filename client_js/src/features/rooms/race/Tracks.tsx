import { t } from "../../../i18n";
import type { Standing } from "../../../protocol";
import { session } from "../../../session";
import { leaderOf, ranked } from "../../../session/standings";
import type { Subscription } from "../../../session/subscription";
import { Avatar, colourOf } from "../../../ui/Avatar";
import { Icon } from "../../../ui/Icon";
import { livePlace, moveCount, percent, raceTime } from "../../../ui/words";
import { unmutedChat } from "../room/Chat";

/** How many tracks fit down a rail with a third line each. */
const ROOMY = 6;
/** So few never need scrolling. */
const FEW = 4;
const FRESH_MS = 4000;
const ENDINGS = { lost: t("Out of moves"), resigned: t("Resigned"), unfinished: t("Out of time") };

export function outcomeOf({ status, ms, kind, removed }: Standing): string | null {
  if (status === "racing") return null;
  if (removed) return t("Removed");
  // A ghost's game, or a bot's line, may simply stop short.
  if (status === "unfinished" && kind !== "person") return t("Unfinished");
  return status === "won" ? t("Solved in {time}", { time: raceTime(ms) }) : ENDINGS[status];
}

export const isOffline = ({ room }: Subscription, { id, status }: Standing): boolean =>
  status === "racing" && room.value?.members.find((member) => member.id === id)?.online === false;

/** Live standings, a row each. Rows stay in seat order and are placed by CSS, so that they can slide past each other. */
export function Tracks({ subscription }: { subscription: Subscription }) {
  const [racers, mine] = [subscription.racers.value, subscription.seat.value];
  const order = ranked(racers).map(({ seat }) => seat);
  const leader = leaderOf(racers);
  return (
    <ul
      // A long list may scroll, which a keyboard must be able to do.
      tabIndex={racers.length > FEW ? 0 : undefined}
      class={racers.length > ROOMY ? "tracks" : "tracks roomy"}
      aria-label={t("Standings")}
      style={{ "--rows": order.length }}
    >
      {racers.map((racer, seat) => (
        <li
          key={racer.id}
          class={["track", colourOf(racer.id, racers), seat === mine && "mine", seat === leader && "leading"]
            .filter(Boolean)
            .join(" ")}
          data-status={racer.status}
          style={{ "--row": order.indexOf(seat) }}
        >
          <span class="track-place">
            {seat === leader ? <Icon name="crown" label={t("Leading")} /> : livePlace(racer, racers)}
          </span>
          <Track racer={racer} offline={isOffline(subscription, racer)} />
          <Reaction subscription={subscription} racer={racer} />
        </li>
      ))}
    </ul>
  );
}

function Track({ racer, offline }: { racer: Standing; offline: boolean }) {
  const { name, kind, progress, best_progress, down, moves } = racer;
  const counts = down ? `${t("{down} face down", { down })} · ${moveCount(moves)}` : moveCount(moves);
  const playing = offline ? t("Offline") : counts;
  return (
    <>
      <span class="track-name">
        <Avatar player={racer} />
        {offline && <Icon name="offline" label={t("Offline")} />}
        <bdi class="truncate">{name}</bdi>
        {kind !== "person" && <small>{kind === "bot" ? t("bot") : t("ghost")}</small>}
      </span>
      <strong class="track-count numeric">{percent(progress)}</strong>
      <span class="track-bar" style={{ "--done": progress / 100, "--best": (best_progress ?? 0) / 100 }} />
      <span class="track-detail truncate">{outcomeOf(racer) ?? playing}</span>
    </>
  );
}

/** The emoji that a racer has just sent. */
export function Reaction({ subscription, racer }: { subscription: Subscription; racer: Standing }) {
  const fresh = unmutedChat(subscription).findLast(
    ({ player, reaction, at }) => player === racer.id && reaction && session.clock.now() - at < FRESH_MS,
  );
  return (
    fresh && (
      <span key={fresh.n} class="track-reaction">
        {fresh.text}
      </span>
    )
  );
}
