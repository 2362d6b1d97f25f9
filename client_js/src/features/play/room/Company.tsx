import type { ComponentChildren } from "preact";
import type { Room } from "../../../protocol";
import type { Visit } from "../../../session/visit";
import { Leave } from "./Leave";
import { Members } from "./Members";

interface Props {
  title: string;
  visit: Visit;
  room: Room;
  children: ComponentChildren;
}

/** The room's members in a panel, with the way out. */
export function Company({ title, visit, room, children }: Props) {
  return (
    <section class="panel stack">
      <header class="row spread">
        <h2>{title}</h2>
        <Leave visit={visit} />
      </header>
      <Members visit={visit} room={room} />
      {children}
    </section>
  );
}
