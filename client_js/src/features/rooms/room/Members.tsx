import { useState } from "preact/hooks";
import { rich, t } from "../../../i18n";
import type { Match, Member, RoomView } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { Avatar } from "../../../ui/Avatar";
import { Dialog } from "../../../ui/Dialog";
import { Icon } from "../../../ui/Icon";
import { MyAvatar } from "../../../ui/MyAvatar";
import { showError, toast } from "../../../ui/toasts";
import { KIND_NAMES, playingAs, titleOf } from "../../../ui/words";
import "./room.css";
import { session } from "../../../session";
import { ActionButton } from "../../../ui/ActionButton";
import { navigate } from "../../../ui/router";
import { TextForm } from "../../../ui/TextForm";
import { enterRoom } from "./enter";
import { isGuestName } from "./guests";
import { activeRoom } from "./visits";
import { clubOf } from "./words";

/** Who is in the room, with the running score and the host's say over them. */
export function Members({ subscription, room }: { subscription: Subscription; room: RoomView }) {
  const [managed, setManaged] = useState<Member | null>(null);
  const me = subscription.me.value;
  const scored = !!room.race?.ended || room.members.some(({ points }) => points > 0);
  const members = room.members.toSorted((one, other) => other.points - one.points);
  return (
    <>
      <ul class="room-members" aria-label={t("Players")}>
        {members.map((member) => (
          <li key={member.id}>
            {member.id === me?.id ? <MyAvatar /> : <Avatar player={member} />}
            <div class="room-member">
              <bdi class="truncate">{member.name}</bdi>
              <span class="small muted truncate">
                {[
                  room.phase === "lobby" && member.online && member.lagging && t("Poor connection"),
                  member.id === me?.id && t("You"),
                  member.id === room.host && t("Host"),
                  KIND_NAMES[member.kind],
                  room.phase !== "lobby" &&
                    member.deals_won > 0 &&
                    t("{count, number} solved", { count: member.deals_won }),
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
    subscription.request(type, { member: member.id }).catch(showError);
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

/** The name of whoever has just won the room's match. */
export function championOf({ match, race }: RoomView): string | null {
  const champion = race?.racers.find(({ id }) => id === match?.champion);
  return champion ? titleOf(champion) : null;
}

export const firstTo = (wins: number): string =>
  t("{wins, plural, one {First to # win} other {First to # wins}}", { wins });

/** A mark for each win that the match takes, filled for each that a player has. */
export function Pips({ match, player }: { match: Match; player: string }) {
  const [wins, needed] = [match.wins[player] ?? 0, match.first_to];
  return (
    <span
      class="match-pips"
      role="img"
      aria-label={t("{wins} of {needed, plural, one {# win} other {# wins}}", { wins, needed })}
    >
      {Array.from({ length: Math.max(needed, wins) }, (_, pip) => (
        <i key={pip} class={pip < wins ? "won" : undefined} />
      ))}
    </span>
  );
}

/** How the match stands, if the room is playing one. */
export function MatchScore({ room }: { room: RoomView }) {
  const { match, members, settings } = room;
  if (settings.first_to === null) return null;
  const champion = championOf(room);
  const winsOf = ({ id }: { id: string }) => match?.wins[id] ?? 0;
  return (
    <section class="match felt" aria-label={t("Match")}>
      <h3>{champion ? t("{name} won the match", { name: champion }) : firstTo(settings.first_to)}</h3>
      {match &&
        members
          .filter(winsOf)
          .sort((one, other) => winsOf(other) - winsOf(one))
          .map(({ id, name, kind }) => (
            <p key={id} class="match-row">
              <Avatar player={{ id, kind }} />
              <bdi class="truncate">{name}</bdi>
              <Pips match={match} player={id} />
            </p>
          ))}
      {champion && <p class="small">{t("The next race opens a new match.")}</p>}
    </section>
  );
}

export function Leave({ subscription }: { subscription: Subscription }) {
  const racing = subscription.room.value?.race?.racers[subscription.seat.value]?.status === "racing";
  const exit = clubOf(subscription.room.value) ?? "";
  const left = () => {
    activeRoom.value = null;
    navigate(exit);
  };
  const leave = () => (subscription.me.peek() ? subscription.request("leave").then(left) : navigate(exit));
  const question = {
    title: t("Leave the race?"),
    text: t("You keep the place that your cards have earned so far."),
    action: t("Resign and leave"),
  };
  return (
    <ActionButton class="quiet small" run={leave} confirm={racing && question}>
      {t("Leave room")}
    </ActionButton>
  );
}

/** Turns a spectator who has the code into a member. */
export function JoinIn({ subscription }: { subscription: Subscription }) {
  const code = subscription.invite.value?.code;
  if (!code) return null;
  return (
    <button type="button" class="button gold" onClick={() => enterRoom({ code })}>
      {t("Join the next race")}
    </button>
  );
}

async function renameGuest(name: string): Promise<void> {
  await session.rename(name);
  toast(playingAs(session.player.peek()?.name));
  // A room learns a name when its owner comes in.
  session.reopen();
}

/** Offers a name of their own to a player who was given one. */
export function GuestName() {
  const name = session.player.value?.name;
  if (!name || !isGuestName(name)) return null;
  return (
    <section class="panel stack">
      <p>
        {rich(
          "You are playing as <strong>{name}</strong>. Pick a name of your own, and your results go with it.",
          { name },
        )}
      </p>
      <TextForm label={t("Your name")} action={t("Rename")} onSubmit={renameGuest} />
    </section>
  );
}
