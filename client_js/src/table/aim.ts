/**
 * What a pointer means. It is judged against where cards belong, not where an animation has got them to,
 * so a quick hand never has to wait for one.
 */

import { isTableau, type Place, type Situation, type Slot } from "../rules";
import { boxOf, pointsOf } from "./geometry";
import type { Box, Geometry, Point } from "./layout";
import { cardsAt, placesOf, STOCK } from "./piles";

export interface Aim {
  readonly place: Place;
  /** Undefined on an empty pile. */
  readonly slot: Slot | undefined;
}

/** How far outside a pile, in card widths, a press and a dragged card's centre may fall. */
const PRESS_REACH = 0.25;
const DROP_REACH = 0.8;

export function aimAt(geometry: Geometry, now: Situation, point: Point): Aim | null {
  const [place] = within(PRESS_REACH * geometry.cardWidth, point, placesOf(now.game), (place) =>
    boxOf(geometry, now, place),
  );
  if (place === undefined) return null;
  const pile = cardsAt(now.position, place);
  if (!isTableau(place)) return { place, slot: pile.at(-1) };
  const index = pointsOf(geometry, now, place).findLastIndex(({ y }) => y <= point.y);
  return { place, slot: pile[Math.max(index, 0)] };
}

/** The piles that a card dropped with its centre at `point` could be meant for, nearest first. */
export function pilesNear(geometry: Geometry, now: Situation, point: Point): Place[] {
  const targets = placesOf(now.game).filter((place) => place !== STOCK);
  return within(DROP_REACH * geometry.cardWidth, point, targets, (place) => {
    const box = boxOf(geometry, now, place);
    const bottom = geometry.order.y + geometry.order.height;
    return isTableau(place) ? { ...box, height: bottom - box.y } : box;
  });
}

function within(reach: number, point: Point, places: readonly Place[], box: (place: Place) => Box): Place[] {
  return places
    .map((place) => ({ place, away: distance(point, box(place)) }))
    .filter(({ away }) => away <= reach)
    .sort((a, b) => a.away - b.away)
    .map(({ place }) => place);
}

function distance({ x, y }: Point, box: Box): number {
  return Math.hypot(
    Math.max(box.x - x, 0, x - box.x - box.width),
    Math.max(box.y - y, 0, y - box.y - box.height),
  );
}
