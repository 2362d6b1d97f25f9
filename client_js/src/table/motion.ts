import type { Pile } from "../rules";

export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function shake(felt: HTMLElement | null, cards: Pile): void {
  if (prefersStillness()) return;
  const transform = [0, -9, 8, -6, 4, 0].map((percent) => `translateX(${percent}%)`);
  for (const slot of cards) felt?.querySelector(`[data-slot="${slot}"]`)?.animate({ transform }, 300);
}
