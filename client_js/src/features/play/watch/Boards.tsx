import "./watch.css";
import { useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { RaceView } from "../../../protocol";
import { session } from "../../../session";
import { leaderOf, ranked } from "../../../session/standings";
import type { Subscription } from "../../../session/subscription";
import { BoardView } from "../../../table";
import { Icon } from "../../../ui/Icon";
import { ordinal, raceTime } from "../../../ui/words";
import { Countdown } from "../race/Clock";
import { outcomeOf, percent, Tracks } from "../race/Tracks";
import { Avatar, colourOf } from "../room/Avatar";
import { enterRoom } from "../room/enter";

type Focus = number | "all" | "leader";

/** Every racer's board, or one of them. */
export function Boards({ subscription, race }: { subscription: Subscription; race: RaceView }) {
  const [focus, setFocus] = useState<Focus>("all");
  const racers = subscription.racers.value;
  // The server shows no board to anyone who is still racing, whichever way they came in.
  const seated = racers.some(({ id, status }) => id === session.player.value?.id && status === "racing");
  const hidden = seated || race.settings.watching === "progress";
  const onView = ranked(racers).filter(({ seat }) => subscription.watched.value.has(seat));
  const leader = (onView.find(({ status }) => status === "racing") ?? onView[0])?.seat ?? 0;
  const seats = focus === "all" ? racers.map((_, seat) => seat) : [focus === "leader" ? leader : focus];
  const columns = Math.ceil(Math.sqrt(seats.length));
  return (
    <div class="watch">
      <header class="watch-bar">
        <Standpoint subscription={subscription} race={race} seated={seated} />
        {!hidden && racers.length > 1 && (
          <div class="segmented">
            <button type="button" aria-pressed={focus === "all"} onClick={() => setFocus("all")}>
              {t("All boards")}
            </button>
            <button type="button" aria-pressed={focus === "leader"} onClick={() => setFocus("leader")}>
              {t("Follow the leader")}
            </button>
          </div>
        )}
      </header>
      {hidden ? (
        <div class="watch-progress felt">
          <Tracks subscription={subscription} />
        </div>
      ) : (
        <div class="watch-grid" data-boards={seats.length} style={{ "--columns": columns }}>
          {seats.map((seat) => (
            <Tile
              key={seat}
              subscription={subscription}
              race={race}
              seat={seat}
              onPick={() => setFocus(focus === seat ? "all" : seat)}
            />
          ))}
        </div>
      )}
      {subscription.room.value?.phase === "countdown" && <Countdown race={race} />}
    </div>
  );
}

function Standpoint({
  subscription,
  race,
  seated,
}: {
  subscription: Subscription;
  race: RaceView;
  seated: boolean;
}) {
  const code = subscription.invite.value?.code;
  const mine = race.racers[subscription.seat.value];
  const own = mine
    ? t("{outcome}. Watching the rest", { outcome: outcomeOf(mine) ?? "" })
    : t("You are in the next race");
  const view = { live: t("live"), delayed: t("30 s behind"), progress: t("progress only") }[
    race.settings.watching
  ];
  return (
    <p class="small">
      <Icon name="eye" />{" "}
      {seated
        ? t("You are in this race, so its boards are hidden.")
        : `${subscription.me.value ? own : t("Watching")} · ${view}`}{" "}
      {seated && code && (
        <button type="button" class="link" onClick={() => enterRoom({ code })}>
          {t("Back to your seat")}
        </button>
      )}
    </p>
  );
}

function Tile({
  subscription,
  race,
  seat,
  onPick,
}: {
  subscription: Subscription;
  race: RaceView;
  seat: number;
  onPick: () => void;
}) {
  const racer = subscription.racers.value[seat];
  if (!racer) return null;
  const board = subscription.watched.value.get(seat)?.board;
  const withheld =
    racer.kind === "bot"
      ? t("A bot’s cards stay hidden until the end.")
      : race.settings.watching === "delayed" && t("The cards appear after 30 seconds.");
  return (
    <section
      class={seat === leaderOf(subscription.racers.value) ? "watch-tile felt leading" : "watch-tile felt"}
      aria-label={racer.name}
    >
      <button type="button" class="watch-name" onClick={onPick}>
        <Avatar room={subscription.room.value} player={racer} />
        <bdi class="truncate">{racer.name}</bdi>
        <span class="watch-state truncate">
          {racer.status === "won" ? raceTime(racer.ms) : (outcomeOf(racer) ?? ordinal(racer.place))}
        </span>
        <strong class="numeric">{percent(racer.progress)}</strong>
      </button>
      {board ? (
        <BoardView board={board} />
      ) : (
        <p class={`watch-withheld small ${colourOf(subscription.room.value, racer.id)}`}>
          <span class="track-bar" style={{ "--done": racer.progress / 100 }} />
          {withheld}
        </p>
      )}
    </section>
  );
}
