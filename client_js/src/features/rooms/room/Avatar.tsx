import type { Player, RoomView } from "../../../protocol";

const COLOURS = 8;

/** A class that sets `--seat`, so that a player keeps one colour from lobby to results. */
export function colourOf(room: RoomView | null, id: string): string {
  // Seats come first: they stay put when someone leaves, and the replay is coloured by them.
  const everyone = [...(room?.race?.racers ?? []), ...(room?.members ?? [])];
  const index = [...new Set(everyone.map((player) => player.id))].indexOf(id);
  return index < 0 ? "seat-none" : `seat-${index % COLOURS}`;
}

/** A flag or a family is one character. Firefox before 125 cannot tell, and takes its first part. */
export const initialOf = (name: string): string | undefined =>
  (Intl.Segmenter ? new Intl.Segmenter().segment(name).containing(0)?.segment : [...name][0])?.toUpperCase();

export function Avatar({ room, player }: { room: RoomView | null; player: Player }) {
  return <span class={`room-avatar ${colourOf(room, player.id)}`} data-initial={initialOf(player.name)} />;
}
