/** A room's settings, in a player's words. */

import type { Settings } from "../../../protocol";
import { capitalised } from "../../../ui/words";

export const WATCHING: Record<Settings["watching"], { label: string; effect: string }> = {
  live: { label: "Live", effect: "Spectators see every board at once. A racer could peek by posing as one." },
  delayed: { label: "30 s behind", effect: "Spectators see the boards 30 seconds late." },
  progress: { label: "Progress only", effect: "Spectators see only the totals until the race ends." },
};

export const pitchOf = (game: string): string =>
  game === "trigon"
    ? "Build down in suit and turn up hidden cards. The quicker hand wins."
    : "Every tableau card lies face up. The better plan wins.";

export const duration = (seconds: number): string =>
  seconds >= 60 && seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;

export function termsOf({ seed, difficulty, undo, hints, time_limit, grace }: Settings): string[] {
  return [
    seed === null ? `${capitalised(difficulty)} sealed deal` : "Chosen deal",
    undo ? "Undo on" : "No undo",
    ...(hints ? ["Hints on, unranked"] : []),
    `${duration(time_limit)} limit`,
    ...(grace === null ? [] : [grace ? `${duration(grace)} after the first win` : "Ends at the first win"]),
  ];
}
