import { useState } from "preact/hooks";
import type { Member, Room } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { Dialog } from "../../../ui/Dialog";
import { Icon } from "../../../ui/Icon";
import { report } from "../../../ui/toasts";
import { counted } from "../../../ui/words";
import { Avatar } from "./Avatar";

/** Who is in the room, with the running score and the host's say over them. */
export function Members({ subscription, room }: { subscription: Subscription; room: Room }) {
  const [managed, setManaged] = useState<Member | null>(null);
  const me = subscription.me.value;
  const scored = room.members.some(({ points }) => points > 0);
  const members = room.members.toSorted((one, other) => other.points - one.points);
  return (
    <>
      <ul class="room-members" aria-label="Players">
        {members.map((member) => (
          <li key={member.id}>
            <Avatar room={room} player={member} />
            <div class="room-member">
              <bdi class="truncate">{member.name}</bdi>
              <span class="small muted truncate">
                {[
                  member.id === me?.id && "You",
                  member.id === room.host && "Host",
                  member.kind !== "person" && (member.kind === "bot" ? "Bot" : "Ghost"),

                  member.wins > 0 && counted(member.wins, "win"),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </div>
            <Presence member={member} inLobby={room.phase === "lobby"} />
            {scored && (
              <span class="room-points numeric">
                <strong>{member.points}</strong> {member.points === 1 ? "pt" : "pts"}
              </span>
            )}
            {subscription.hosting.value && (
              <button
                type="button"
                class="button quiet small"
                disabled={member.id === me?.id}
                aria-label={`Manage ${member.name}`}
                onClick={() => setManaged(member)}
              >
                <Icon name="more" />
              </button>
            )}
          </li>
        ))}
      </ul>
      {managed && <Manage subscription={subscription} member={managed} onClose={() => setManaged(null)} />}
    </>
  );
}

function Presence({ member, inLobby }: { member: Member; inLobby: boolean }) {
  if (!member.online) return <span class="badge danger">Offline</span>;
  if (!inLobby || !member.ready) return null;
  return (
    <span class="badge accent">
      <Icon name="check" /> Ready
    </span>
  );
}

function Manage({
  subscription,
  member,
  onClose,
}: {
  subscription: Subscription;
  member: Member;
  onClose: () => void;
}) {
  const order = (type: string) => () => {
    subscription.request(type, { member: member.id }).catch(report);
    onClose();
  };
  const person = member.kind === "person";
  return (
    <Dialog title={member.name} onClose={onClose}>
      {person && (
        <button type="button" class="button" onClick={order("promote")}>
          Make host
        </button>
      )}
      <button type="button" class="button danger" onClick={order("kick")}>
        Remove from room
      </button>
      {person && <p class="small muted">Someone who is removed cannot come back to this room.</p>}
    </Dialog>
  );
}
