import "./results.css";
import type { Race, Racer, Room } from "../../../protocol";
import { DECK_SIZE } from "../../../rules";
import { ranked } from "../../../session/standings";
import type { Subscription } from "../../../session/subscription";
import { CopyButton } from "../../../ui/CopyButton";
import { Slot } from "../../../ui/feature";
import { Icon } from "../../../ui/Icon";
import { Page } from "../../../ui/Page";
import { useSharedBase } from "../../../ui/Reach";
import { capitalised, counted, GAME_NAMES, ordinal, raceTime, titleOf } from "../../../ui/words";
import { outcomeOf } from "../race/Tracks";
import { Avatar, colourOf } from "../room/Avatar";
import { Chat } from "../room/Chat";
import { GuestName } from "../room/GuestName";
import { JoinIn } from "../room/JoinIn";
import { MembersPanel } from "../room/MembersPanel";
import { Best } from "./Best";
import { Deal } from "./Deal";

interface Props {
  subscription: Subscription;
  room: Room;
  race: Race;
  onRematch: (ready: boolean) => void;
  onPlayOn: () => void;
}

function headlineOf(racers: readonly Racer[], me: Racer | undefined): [string, string] {
  const [first, second] = ranked(racers);
  if (!first) return ["Race over", ""];
  const cards = `${first.best} of ${DECK_SIZE} cards`;
  const [won, mine] = [first.status === "won", first.id === me?.id];
  if (!second && !won) return ["Not this time", `${cards} reached the foundations.`];
  if (second?.place === first.place)
    return ["A dead heat", won ? `Level at ${raceTime(first.ms)}.` : `Level on ${cards}.`];
  if (!won)
    return [
      `${mine ? "You" : titleOf(first)} got furthest`,
      `Nobody cleared the deal. The best was ${cards}.`,
    ];
  const margin =
    second?.status === "won"
      ? `, ${((second.ms - first.ms) / 1000).toFixed(1)} s ahead of ${titleOf(second)}`
      : "";
  return [
    mine ? "You win!" : `${titleOf(first)} wins`,
    `${raceTime(first.ms)} in ${counted(first.moves, "move")}${margin}.`,
  ];
}

export function Results(props: Props) {
  const { subscription, room, race } = props;
  const me = race.racers[subscription.seat.value];
  const [headline, detail] = headlineOf(race.racers, me);
  return (
    <Page title="Results">
      <section class="results-hero felt">
        <div class="stack">
          <p class="eyebrow">
            {room.daily ? "Daily deal" : `Race ${race.number}`} · {GAME_NAMES[race.settings.game]}
          </p>
          <h1>{headline}</h1>
          <p>{detail}</p>
        </div>
        <Next {...props} />
      </section>
      <Slot name="results" subscription={subscription} room={room} race={race} />
      {subscription.me.value && <GuestName />}
      <div class="columns">
        <section class="panel stack">
          <h2>Results</h2>
          <Places room={room} race={race} mine={subscription.seat.value} />
          {me?.status === "won" && !room.daily && <Best race={race} player={me.id} />}
          <Afterwards {...props} />
          <Deal race={race} promised={subscription.commitment} />
        </section>
        {!room.daily && (
          <div class="stack">
            <MembersPanel title="Score so far" subscription={subscription} room={room}>
              <p class="small muted">A point for clearing the deal, and one for each rival beaten.</p>
            </MembersPanel>
            <section class="panel">
              <Chat subscription={subscription} />
            </section>
          </div>
        )}
      </div>
    </Page>
  );
}

function Next({ subscription, room, race, onRematch }: Props) {
  if (room.daily) {
    return (
      <a class="button gold large" href={`daily?game=${race.settings.game}`}>
        See today’s board
      </a>
    );
  }
  if (!subscription.me.value) return <JoinIn subscription={subscription} />;
  const keen =
    room.phase === "lobby" ? room.members.filter(({ ready, kind }) => ready && kind === "person") : [];
  return (
    <div class="results-next">
      <button type="button" class="button gold large" onClick={() => onRematch(true)}>
        {room.members.length > 1 ? "Rematch" : "New deal"}
      </button>
      <button type="button" class="button quiet" onClick={() => onRematch(false)}>
        {subscription.hosting.value ? "Change the game" : "To the lobby"}
      </button>
      <p class="small" role="status">
        {keen.length > 0 && `Ready for another: ${keen.map(({ name }) => name).join(", ")}`}
      </p>
    </div>
  );
}

function Places({ room, race, mine }: { room: Room; race: Race; mine: number }) {
  return (
    <ol class="results-places" aria-label="Results">
      {ranked(race.racers).map((racer) => (
        <li key={racer.seat} class={`${colourOf(room, racer.id)}${racer.seat === mine ? " mine" : ""}`}>
          <span class="results-place">
            {racer.place === 1 && racer.status === "won" ? (
              <Icon name="crown" label="1st" />
            ) : (
              race.racers.length > 1 && ordinal(racer.place)
            )}
          </span>
          <Avatar room={room} player={racer} />
          <div class="room-member">
            <bdi class="truncate">{(room.members.find(({ id }) => id === racer.id) ?? racer).name}</bdi>
            <span class="small muted truncate">
              {racer.kind !== "person" && `${capitalised(racer.kind)} · `}
              {racer.status === "won" ? counted(racer.moves, "move") : outcomeOf(racer)}
            </span>
          </div>
          <strong class="numeric">
            {racer.status === "won" ? raceTime(racer.ms) : counted(racer.best, "card")}
          </strong>
        </li>
      ))}
    </ol>
  );
}

/** Replays open beside the room, so that nobody drops out of it to look at one. */
function Afterwards({ subscription, race, onPlayOn }: Props) {
  const base = useSharedBase();
  const seat = subscription.seat.value;
  const status = race.racers[seat]?.status;
  if (!race.cards) return null;
  return (
    <div class="row">
      {status && status !== "won" && (
        <>
          <button type="button" class="button" onClick={onPlayOn}>
            Play on
          </button>
          <a class="button" href={`race/${race.id}?seat=${seat}`} target="_blank" rel="noopener">
            Review my game
          </a>
        </>
      )}
      <a class="button" href={`race/${race.id}`} target="_blank" rel="noopener">
        Replay
      </a>
      {status === "won" && <CopyButton text={`${base}ghost/${race.id}/${seat}`}>Challenge link</CopyButton>}
    </div>
  );
}
