import "./styles/avatar.css";
import { str as crc32 } from "crc-32";
import type { Avatar as Choice, Kind } from "../protocol";
import { chosenAvatar } from "../session/avatars";
import { CHOICES, PICTURES } from "./avatarPictures";

// A player's default is picked from these and from `CHOICES` by position, so neither list may be reordered.
export const COLOURS = ["sky", "coral", "lime", "violet", "mint", "pink", "orange", "blue"] as const;

/** The player's choice, or else a default from their id. A ghost has that of the player whom it replays. */
export function avatarOf(id: string): Choice {
  const player = id.replace("ghost:", "");
  const hash = crc32(player) >>> 0;
  const pictures = Object.keys(CHOICES);
  const usual = { colour: COLOURS[hash % COLOURS.length], picture: pictures[(hash >>> 8) % pictures.length] };
  return chosenAvatar(player) ?? (usual as Choice);
}

/**
 * Classes that set `--seat` to a player's colour. Give `racers` where they share a track or a graph. Each later
 * one of the same colour then gets a dashed or dotted line, a striped `--seat-fill`, and a ring to match.
 */
export function colourOf(id: string | null, racers: readonly { id: string | null }[] = []): string {
  if (!id) return "colour-none";
  const { colour } = avatarOf(id);
  const alike = racers.filter((racer) => racer.id && avatarOf(racer.id).colour === colour);
  const earlier = alike.findIndex((racer) => racer.id === id);
  return `colour-${colour}${earlier > 0 ? ` repeat-${((earlier - 1) % 3) + 1}` : ""}`;
}

/** Any other id is that of a bot, or of someone who has been deleted. */
const PLAYER_ID = /^(ghost:)?\w{10}$/;

/** A picture on a disc, 2.25em wide. It is decoration, so put the name beside it. */
export function Avatar({ player }: { player: { id: string | null; name?: string; kind?: Kind } }) {
  const { id, kind = "person" } = player;
  if (!id) return <Disc colour="none" picture={kind} />;
  const { colour, picture } = avatarOf(id);
  return (
    <Disc
      colour={colour}
      picture={kind !== "bot" && PLAYER_ID.test(id) ? picture : kind}
      faded={kind === "ghost"}
    />
  );
}

interface DiscProps {
  colour: string;
  picture: keyof typeof PICTURES;
  faded?: boolean;
}

export const Disc = ({ colour, picture, faded }: DiscProps) => (
  <svg
    class={`avatar colour-${colour}`}
    viewBox="-16 -16 32 32"
    data-picture={picture}
    data-faded={faded || undefined}
    aria-hidden="true"
  >
    {PICTURES[picture].map((half, layer) => (
      <g key={layer}>
        <path d={half} />
        <path d={half} transform="scale(-1 1)" />
      </g>
    ))}
  </svg>
);
