import { FIRST_FOUNDATION, type Pile, rank } from "../rules";
import type { Geometry, Point } from "./layout";
import type { Sprite } from "./sprites";

export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function shake(felt: HTMLElement | null, cards: Pile): void {
  if (prefersStillness()) return;
  const transform = [0, -9, 8, -6, 4, 0].map((percent) => `translateX(${percent}%)`);
  for (const slot of cards) felt?.querySelector(`[data-slot="${slot}"]`)?.animate({ transform }, 300);
}

const CASCADE_MS = 3400;
/** The share of that time which a card spends bouncing. In the rest it flies to where it is drawn. */
const BOUNCING = 0.8;
const STEPS = 72;
const SUIT_STAGGER = 380;
const RANK_STAGGER = 42;

/** Each suit leaps off its foundation, King first, and bounces across the felt. Returns a function that stops it. */
export function cascade(cards: HTMLElement | null, geometry: Geometry, home: readonly Sprite[]): () => void {
  const animations = (prefersStillness() ? [] : home).map((sprite) => {
    const suit = sprite.place - FIRST_FOUNDATION;
    const keyframes = bounces(geometry, sprite, suit).map(({ x, y }, step) => ({
      translate: `${x}px ${y}px`,
      rotate: "0deg",
      offset: (BOUNCING * step) / STEPS,
      easing: step === STEPS ? "ease-in-out" : "linear",
    }));
    return cards?.querySelector(`[data-slot="${sprite.slot}"]`)?.animate(keyframes, {
      duration: CASCADE_MS,
      delay: suit * SUIT_STAGGER + (13 - rank(sprite.card ?? 0)) * RANK_STAGGER,
      fill: "backwards",
    });
  });
  return () => {
    for (const animation of animations) animation?.cancel();
  };
}

/** The path of a thrown card, which the floor and the sides turn back. Each suit is thrown at its own speed. */
function bounces({ width, height, cardWidth, cardHeight }: Geometry, from: Point, suit: number): Point[] {
  const [right, floor] = [width - cardWidth, height - cardHeight];
  let { x, y } = from;
  let across = (suit % 2 ? 1 : -1) * right * (0.044 - 0.009 * suit);
  let down = -0.02 * floor;
  return Array.from({ length: STEPS + 1 }, () => {
    const point = { x, y };
    if (x + across < 0 || x + across > right) across = -across;
    down = y === floor ? -0.8 * down : down + 0.011 * floor;
    x += across;
    y = Math.min(y + down, floor);
    return point;
  });
}
