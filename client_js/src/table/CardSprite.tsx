import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { cardName } from "../rules";
import { Face } from "./art/Face";
import type { Point } from "./layout";
import { memo } from "./memo";
import { pileName } from "./piles";
import type { Sprite } from "./sprites";

interface Props {
  sprite: Sprite;
  small: boolean;
  marked: boolean;
  /** How far a pointer has dragged the card from its place. */
  dragged: Point | undefined;
}

const ABOVE_ALL = 1_000_000;

export const CardSprite = memo(({ sprite, small, marked, dragged }: Props) => {
  const { x, y, z, card, showing, fanned, stacked, buried, flipped } = sprite;
  const flags: Record<string, unknown> = { stacked, buried, flipped, marked, dragged };
  const looks = Object.keys(flags).filter((name) => flags[name]);
  const delay = sprite.delay ? `${sprite.delay}ms` : "";
  // A face that has been seen stays, hidden, so that the next pass through the stock need not build it again.
  const face = useRef<VNode>(null);
  if (card !== null && !buried)
    face.current = <Face card={card} small={small} showing={showing} fanned={fanned} />;
  return (
    <div
      class={`card ${sprite.side} ${looks.join(" ")}`}
      data-slot={sprite.slot}
      data-place={pileName(sprite.place)}
      data-card={card === null ? undefined : cardName(card)}
      style={{
        translate: `${x + (dragged?.x ?? 0)}px ${y + (dragged?.y ?? 0)}px`,
        rotate: sprite.angle ? `${sprite.angle}deg` : "",
        zIndex: dragged ? z + ABOVE_ALL : z,
        transitionDelay: delay,
        animationDelay: sprite.side === "up" ? delay : "",
      }}
    >
      {face.current}
    </div>
  );
});
