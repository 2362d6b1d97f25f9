import type { Player, Room } from "../session";

const COLOURS = 8;

/** A class that sets `--seat`, so that a player keeps one colour from lobby to results. */
export function colourOf(room: Room | null, id: string): string {
  const index = room?.members.findIndex((member) => member.id === id) ?? -1;
  return index < 0 ? "seat-none" : `seat-${index % COLOURS}`;
}

export function Avatar({ room, player }: { room: Room | null; player: Player }) {
  const [initial] = player.name.toUpperCase();
  return <span class={`room-avatar ${colourOf(room, player.id)}`} data-initial={initial} />;
}
