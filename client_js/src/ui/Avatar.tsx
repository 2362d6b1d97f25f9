import "./styles/avatar.css";
import { str as crc32 } from "crc-32";
import type { Kind } from "../protocol";
import { PICTURES } from "./avatarPictures";

export const COLOURS = ["sky", "coral", "lime", "violet", "mint", "pink", "orange", "blue"] as const;
export const CHOICES = Object.keys(PICTURES).slice(0, 16) as (keyof typeof PICTURES)[];

/** A ghost has the colour of the player whom it replays. */
function avatarOf(id: string) {
  const hash = crc32(id.replace("ghost:", "")) >>> 0;
  return { colour: COLOURS[hash % 8], picture: CHOICES[(hash >>> 8) % 16] ?? "cat" };
}

/**
 * Classes that set `--seat` to a player's colour. Give `racers` where they share a track or a graph. The second
 * and third of one colour then also get a dashed or dotted line, a striped `--seat-fill`, and a ring to match.
 */
export function colourOf(id: string | null, racers: readonly { id: string | null }[] = []): string {
  if (!id) return "colour-none";
  const { colour } = avatarOf(id);
  const alike = racers.filter((racer) => racer.id && avatarOf(racer.id).colour === colour);
  const earlier = alike.findIndex((racer) => racer.id === id);
  return `colour-${colour}${earlier > 0 ? ` repeat-${((earlier - 1) % 3) + 1}` : ""}`;
}

/** A picture on a disc, 2.25em wide. It is decoration, so put the name beside it. A null id is a deleted player. */
export function Avatar({
  player: { id, kind },
}: {
  player: { id: string | null; name?: string; kind?: Kind };
}) {
  const ghost = id?.startsWith("ghost:") ? "ghost" : undefined;
  const picture = ghost ?? (kind && kind !== "person" ? kind : id ? avatarOf(id).picture : "nobody");
  return (
    <svg class={`avatar ${colourOf(id)}`} viewBox="-16 -16 32 32" data-picture={picture} aria-hidden="true">
      {PICTURES[picture].map((half, layer) => (
        <g key={layer}>
          <path d={half} />
          <path d={half} transform="scale(-1 1)" />
        </g>
      ))}
    </svg>
  );
}
