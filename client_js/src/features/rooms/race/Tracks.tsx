import { useEffect, useRef } from "preact/hooks";
import { t } from "../../../i18n";
import type { ChatLine, Standing } from "../../../protocol";
import { session } from "../../../session";
import { leaderOf, ranked } from "../../../session/standings";
import type { Subscription } from "../../../session/subscription";
import { colourOf } from "../../../ui/Avatar";
import { Icon } from "../../../ui/Icon";
import { moveCount, ordinal, percent, raceTime } from "../../../ui/words";
import { unmutedChat } from "../room/Chat";

/** How many tracks fit across a phone. */
export const TRACKS_ACROSS = 4;
/** How many fit down a rail with a third line each. */
const ROOMY = 6;
const FRESH_MS = 4000;
const ENDINGS = { lost: t("Out of moves"), resigned: t("Resigned"), unfinished: t("Out of time") };

export function outcomeOf({ status, ms, kind, removed }: Standing): string | null {
  if (status === "racing") return null;
  if (removed) return t("Removed");
  // A ghost's game, or a bot's line, may simply stop short.
  if (status === "unfinished" && kind !== "person") return t("Unfinished");
  return status === "won" ? t("Won in {time}", { time: raceTime(ms) }) : ENDINGS[status];
}

/** Live standings. Tracks stay in seat order and are placed by CSS, so that they can slide past each other. */
export function Tracks({ subscription }: { subscription: Subscription }) {
  const [racers, room, mine] = [subscription.racers.value, subscription.room.value, subscription.seat.value];
  const order = ranked(racers).map(({ seat }) => seat);
  const front = order.slice(0, TRACKS_ACROSS);
  if (mine >= 0 && !front.includes(mine)) front[TRACKS_ACROSS - 1] = mine;
  const list = useRef<HTMLUListElement>(null);
  const row = order.indexOf(mine);
  // In a field too long for the rail, a racer keeps sight of their own track.
  useEffect(() => {
    const rail = list.current?.parentElement;
    rail?.scrollTo(0, ((row + 0.5) / order.length) * rail.scrollHeight - rail.clientHeight / 2);
  }, [row]);
  const leader = leaderOf(racers);
  const fresh = unmutedChat(subscription).filter(
    ({ reaction, at }) => reaction && session.clock.now() - at < FRESH_MS,
  );
  return (
    <ul
      ref={list}
      tabIndex={racers.length > TRACKS_ACROSS ? 0 : undefined}
      class={racers.length > ROOMY ? "tracks" : "tracks roomy"}
      aria-label={t("Standings")}
      style={{ "--rows": order.length, "--columns": front.length }}
    >
      {racers.map((racer, seat) => {
        const member = room?.members.find(({ id }) => id === racer.id);
        const classes = [
          seat === mine && "mine",
          seat === leader && "leading",
          !front.includes(seat) && "behind",
        ];
        return (
          <li
            key={racer.id}
            class={["track", colourOf(racer.id, racers), ...classes].filter(Boolean).join(" ")}
            data-status={racer.status}
            style={{ "--row": order.indexOf(seat), "--column": front.indexOf(seat) }}
          >
            <Track
              racer={racer}
              leading={seat === leader}
              offline={racer.status === "racing" && member?.online === false}
              reaction={fresh.findLast(({ player }) => player === racer.id)}
            />
          </li>
        );
      })}
    </ul>
  );
}

interface TrackProps {
  racer: Standing;
  leading: boolean;
  offline: boolean;
  reaction?: ChatLine;
}

function Track({ racer, leading, offline, reaction }: TrackProps) {
  const { name, kind, place, progress, best_progress, down, moves } = racer;
  const counts = down ? `${t("{down} face down", { down })} · ${moveCount(moves)}` : moveCount(moves);
  const playing = offline ? t("Offline") : counts;
  return (
    <>
      <span class="track-place">{leading ? <Icon name="crown" label={t("Leading")} /> : ordinal(place)}</span>
      <span class="track-name">
        {offline && <Icon name="offline" label={t("Offline")} />}
        <bdi class="truncate">{name}</bdi>
        {kind !== "person" && <small>{kind === "bot" ? t("bot") : t("ghost")}</small>}
      </span>
      <strong class="track-count numeric">{percent(progress)}</strong>
      <span class="track-bar" style={{ "--done": progress / 100, "--best": (best_progress ?? 0) / 100 }} />
      <span class="track-detail truncate">{outcomeOf(racer) ?? playing}</span>
      {reaction && (
        <span key={reaction.n} class="track-reaction">
          {reaction.text}
        </span>
      )}
    </>
  );
}
