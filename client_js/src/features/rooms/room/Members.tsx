import { useState } from "preact/hooks";
import { rich, t } from "../../../i18n";
import type { Member, RoomView } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { Dialog } from "../../../ui/Dialog";
import { Icon } from "../../../ui/Icon";
import { report } from "../../../ui/toasts";
import { KIND_NAMES } from "../../../ui/words";
import { Avatar } from "./Avatar";

/** Who is in the room, with the running score and the host's say over them. */
export function Members({ subscription, room }: { subscription: Subscription; room: RoomView }) {
  const [managed, setManaged] = useState<Member | null>(null);
  const me = subscription.me.value;
  const scored = room.members.some(({ points }) => points > 0);
  const members = room.members.toSorted((one, other) => other.points - one.points);
  return (
    <>
      <ul class="room-members" aria-label={t("Players")}>
        {members.map((member) => (
          <li key={member.id}>
            <Avatar room={room} player={member} />
            <div class="room-member">
              <bdi class="truncate">{member.name}</bdi>
              <span class="small muted truncate">
                {[
                  room.phase === "lobby" && member.online && member.lagging && t("Poor connection"),
                  member.id === me?.id && t("You"),
                  member.id === room.host && t("Host"),
                  KIND_NAMES[member.kind],

                  member.deals_won > 0 &&
                    t("{count, plural, one {# win} other {# wins}}", { count: member.deals_won }),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </div>
            <Presence member={member} inLobby={room.phase === "lobby"} />
            {scored && (
              <span class="room-points numeric">
                {rich("<strong>{points}</strong> {points, plural, one {pt} other {pts}}", {
                  points: member.points,
                })}
              </span>
            )}
            {subscription.hosting.value && (
              <button
                type="button"
                class="button quiet small"
                disabled={member.id === me?.id}
                aria-label={t("Manage {name}", { name: member.name })}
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
  if (!member.online) return <span class="badge danger">{t("Offline")}</span>;
  if (!inLobby || !member.ready) return null;
  return (
    <span class="badge accent">
      <Icon name="check" /> {t("Ready")}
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
  const order = (type: "kick" | "promote") => () => {
    subscription.request(type, { member: member.id }).catch(report);
    onClose();
  };
  const person = member.kind === "person";
  return (
    <Dialog title={member.name} onClose={onClose}>
      {person && (
        <button type="button" class="button" onClick={order("promote")}>
          {t("Make host")}
        </button>
      )}
      <button type="button" class="button danger" onClick={order("kick")}>
        {t("Remove from room")}
      </button>
      {person && <p class="small muted">{t("Someone who is removed cannot come back to this room.")}</p>}
    </Dialog>
  );
}
