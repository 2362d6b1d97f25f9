import type { ComponentChildren } from "preact";
import type { RoomView } from "../../../protocol";
import type { Subscription } from "../../../session/subscription";
import { Leave } from "./Leave";
import { MatchScore } from "./Match";
import { Members } from "./Members";

interface Props {
  title: string;
  subscription: Subscription;
  room: RoomView;
  children: ComponentChildren;
}

/** The room's members in a panel, with the way out. */
export function MembersPanel({ title, subscription, room, children }: Props) {
  return (
    <section class="panel stack">
      <header class="row spread">
        <h2>{title}</h2>
        <Leave subscription={subscription} />
      </header>
      <MatchScore room={room} />
      <Members subscription={subscription} room={room} />
      {children}
    </section>
  );
}
