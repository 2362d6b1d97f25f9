import type { Member, Room } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { report } from "../../../ui/toasts";
import { JoinIn } from "../room/JoinIn";

function holdUp(awaited: Member[], me: Member | undefined, alone: boolean): string {
  if (awaited.length > 2) return `Waiting for ${awaited.length} players.`;
  if (awaited.length) return `Waiting for ${awaited.map(({ name }) => name).join(" and ")}.`;
  if (!me || me.ready) return "Shuffling…";
  return alone ? "Wait for friends, or race the clock." : "Everyone else is ready.";
}

/** Always in reach, however far the lobby has scrolled. */
export function Starter({ subscription, room }: { subscription: Subscription; room: Room }) {
  const me = subscription.me.value;
  const awaited = room.members.filter((member) => !member.ready && member.id !== me?.id);
  const alone = room.members.length === 1;
  const ask = (type: string, fields?: object) => () => subscription.request(type, fields).catch(report);
  return (
    <div class="lobby-starter">
      <p role="status">{holdUp(awaited, me, alone)}</p>
      {!me && <JoinIn subscription={subscription} />}
      {subscription.hosting.value && awaited.length > 0 && (
        <button type="button" class="button large" onClick={ask("start")}>
          Start now
        </button>
      )}
      {me && (
        <button
          type="button"
          class={me.ready ? "button large" : "button large gold"}
          onClick={ask("ready", { ready: !me.ready })}
        >
          {me.ready ? "Not ready" : alone ? "Start alone" : "I’m ready"}
        </button>
      )}
    </div>
  );
}
