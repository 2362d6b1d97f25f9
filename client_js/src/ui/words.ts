/** How numbers and games are written for players. */

import type { Kind } from "../protocol";
import type { GameId } from "../rules";

export const GAME_NAMES: Record<GameId, string> = {
  trigon: "Trigon",
  thoughtful: "Thoughtful",
  "thoughtful-draw1": "Thoughtful, draw one",
  "thoughtful-split": "Thoughtful, split blocks",
  "thoughtful-draw1-split": "Thoughtful, draw one, split blocks",
};

/** A running clock: `3:07`, `1:03:07`. */
export function clockTime(ms: number): string {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (part: number) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** A result: `3:07.4`. */
export const raceTime = (ms: number): string => `${clockTime(ms)}.${Math.floor(Math.max(ms, 0) / 100) % 10}`;

export function ordinal(place: number): string {
  const teen = Math.floor(place / 10) % 10 === 1;
  return `${place}${(!teen && ["th", "st", "nd", "rd"][place % 10]) || "th"}`;
}

/** A ghost bears its player's name, and may be racing that very player. */
export const titleOf = ({ name, kind }: { name: string; kind: Kind }): string =>
  kind === "ghost" ? `${name}’s ghost` : name;

/** `1 move`, `2 moves`. */
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
