import "./results.css";
import { list, t } from "../../../i18n";
import type { RaceView, RoomView, Settings } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { CopyButton } from "../../../ui/CopyButton";
import { Slot } from "../../../ui/feature";
import { Page } from "../../../ui/Page";
import { useInvitation } from "../../../ui/Reach";
import { GAME_NAMES } from "../../../ui/words";
import { Chat } from "../room/Chat";
import { GuestName } from "../room/GuestName";
import { JoinIn } from "../room/JoinIn";
import { championOf } from "../room/Match";
import { MembersPanel } from "../room/MembersPanel";
import { isAttempt, onwardFrom, raceTitle } from "../room/occasions";
import { Best } from "./Best";
import { Deal } from "./Deal";
import { attemptHeadlineOf, headlineOf } from "./headline";
import { Places } from "./Places";

export interface ResultsProps {
  subscription: Subscription;
  room: RoomView;
  race: RaceView;
  onRematch: (ready: boolean) => void;
  onPlayOn: () => void;
}

export function Results(props: ResultsProps) {
  const { subscription, room, race } = props;
  const me = race.racers[subscription.seat.value];
  const [headline, detail] =
    me && room.occasion.kind === "round" ? attemptHeadlineOf(race.racers, me) : headlineOf(race.racers, me);
  return (
    <Page title={t("Results")}>
      <section class="results-hero felt">
        <div class="stack">
          <p class="eyebrow">
            {raceTitle(room, race)} · {GAME_NAMES[race.settings.game]}
          </p>
          <h1>{crowning(room, me?.id) ?? headline}</h1>
          <p>{detail}</p>
        </div>
        <Next {...props} />
      </section>
      <Slot name="results" subscription={subscription} room={room} race={race} />
      {subscription.me.value && <GuestName />}
      <div class="columns">
        <section class="panel stack">
          <h2>{t("Results")}</h2>
          <Places room={room} race={race} mine={subscription.seat.value} />
          {race.settings.live_chosen && (
            <p class="notice">{t("This race does not rank, because spectators saw its boards live.")}</p>
          )}
          {race.mistimed && (
            <p class="notice">
              {t("The server’s clock went wrong during this race, so its times do not rank.")}
            </p>
          )}
          {me?.status === "won" && !race.mistimed && !onwardFrom(room) && <Best race={race} player={me.id} />}
          <Afterwards {...props} />
          <Deal race={race} promised={subscription.commitment} />
        </section>
        {!isAttempt(room) && (
          <div class="stack">
            {!onwardFrom(room) && (
              <MembersPanel title={t("Score so far")} subscription={subscription} room={room}>
                <p class="small muted">{t("A point for winning the deal, and one for each rival beaten.")}</p>
              </MembersPanel>
            )}
            <section class="panel">
              <Chat subscription={subscription} />
            </section>
          </div>
        )}
      </div>
    </Page>
  );
}

function crowning(room: RoomView, me: string | undefined): string | null {
  const name = championOf(room);
  if (name === null) return null;
  return room.match?.champion === me ? t("You win the match!") : t("{name} wins the match", { name });
}

function nextWords({ match, members }: RoomView): string {
  if (match) return match.champion ? t("New match") : t("Next race");
  return members.length > 1 ? t("Rematch") : t("New deal");
}

/** A rematch drops a chosen deal by itself, and with it the live boards. The room's listing is no rule. */
function rulesChanged(raced: Settings, next: Settings): boolean {
  const dropped = next.seed === null && raced.seed !== null && { seed: raced.seed, watching: raced.watching };
  return Object.entries({ ...next, ...dropped, public: raced.public }).some(
    ([name, value]) => value !== raced[name as keyof Settings],
  );
}

function Next({ subscription, room, race, onRematch }: ResultsProps) {
  const onward = onwardFrom(room);
  if (onward) {
    return (
      <a class="button gold large" href={onward.href}>
        {onward.label}
      </a>
    );
  }
  if (!subscription.me.value) return <JoinIn subscription={subscription} />;
  const keen =
    room.phase === "lobby" ? room.members.filter(({ ready, kind }) => ready && kind === "person") : [];
  return (
    <div class="results-next">
      {rulesChanged(race.settings, room.settings) ? (
        <button type="button" class="button gold large" onClick={() => onRematch(false)}>
          {t("See the new rules")}
        </button>
      ) : (
        <>
          <button type="button" class="button gold large" onClick={() => onRematch(true)}>
            {nextWords(room)}
          </button>
          <button type="button" class="button quiet" onClick={() => onRematch(false)}>
            {subscription.hosting.value ? t("Change the game") : t("To the lobby")}
          </button>
        </>
      )}
      <p class="small" role="status">
        {keen.length > 0 && t("Ready for another: {names}", { names: list(keen.map(({ name }) => name)) })}
      </p>
    </div>
  );
}

/** Replays open beside the room, so that nobody drops out of it to look at one. */
function Afterwards({ subscription, race, onPlayOn }: ResultsProps) {
  const seat = subscription.seat.value;
  const challenge = useInvitation(`ghost/${race.id}/${seat}`);
  const status = race.racers[seat]?.status;
  if (!race.cards) return null;
  return (
    <div class="row">
      {status && status !== "won" && (
        <>
          <button type="button" class="button" onClick={onPlayOn}>
            {t("Play on")}
          </button>
          <a class="button" href={`race/${race.id}?seat=${seat}`} target="_blank" rel="noopener">
            {t("Review my game")}
          </a>
        </>
      )}
      <a class="button" href={`race/${race.id}`} target="_blank" rel="noopener">
        {t("Replay")}
      </a>
      {!!race.racers[seat]?.moves && (
        <a class="button" href={`race/${race.id}/time?seat=${seat}`} target="_blank" rel="noopener">
          {t("Where the time went")}
        </a>
      )}
      {status === "won" && <CopyButton text={challenge}>{t("Challenge link")}</CopyButton>}
    </div>
  );
}
