import { Component } from "preact";
import { useMemo } from "preact/hooks";
import { cardName } from "../rules";
import { Face } from "./art/Face";
import type { Point } from "./geometry";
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

/** A move changes a few cards, and only those are drawn again. */
export class CardSprite extends Component<Props> {
  override shouldComponentUpdate(next: Props): boolean {
    return (Object.keys(next) as (keyof Props)[]).some((key) => next[key] !== this.props[key]);
  }

  override render({ sprite, small, marked, dragged }: Props) {
    const { x, y, z, card, showing } = sprite;
    const flags = { stacked: sprite.stacked, flipped: sprite.flipped, marked, dragged };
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
        {card !== null && <StillFace card={card} small={small} showing={showing} />}
      </div>
    );
  }
}

function StillFace({ card, small, showing }: Required<Parameters<typeof Face>[0]>) {
  return useMemo(() => <Face card={card} small={small} showing={showing} />, [card, small, showing]);
}
