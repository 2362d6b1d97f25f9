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
  const flags = { stacked, buried, flipped, marked, dragged };
  return (
    <div
      class={["card", sprite.side, ...Object.entries(flags).flatMap(([name, on]) => (on ? name : []))].join(
        " ",
      )}
      data-slot={sprite.slot}
      data-place={pileName(sprite.place)}
      data-card={card === null ? undefined : cardName(card)}
      style={{
        translate: `${x + (dragged?.x ?? 0)}px ${y + (dragged?.y ?? 0)}px`,
        rotate: sprite.angle ? `${sprite.angle}deg` : "",
        zIndex: dragged ? z + ABOVE_ALL : z,
        "--delay": `${sprite.delay}ms`,
      }}
    >
      {card !== null && !buried && <Face card={card} small={small} showing={showing} fanned={fanned} />}
    </div>
  );
});
