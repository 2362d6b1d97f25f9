import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import {
  type Board,
  DECK_SIZE,
  GAMES,
  type GameId,
  isCell,
  isFoundation,
  isTableau,
  isWon,
  type Pile,
  type Place,
} from "../rules";
import { RANK_STROKES } from "./art/shapes";
import { CardSprite } from "./CardSprite";
import { useFrameLate } from "./frameLate";
import { pointsOf, spotOf } from "./geometry";
import { Icon } from "./Icon";
import { type Geometry, NARROWEST_NUMBERED, type Point } from "./layout";
import type { Marks } from "./marks";
import { memo } from "./memo";
import { cascade, prefersStillness } from "./motion";
import { keyFor, pileName, placesOf, STOCK } from "./piles";
import { sounds } from "./sounds";
import { firstFrame, ring, type Sprite, spritesFor } from "./sprites";

export interface Drag {
  readonly cards: Pile;
  readonly by: Point;
  /** The pile that would take the cards if they were dropped now. */
  readonly over: Place | undefined;
}

interface Props {
  board: Board;
  geometry: Geometry;
  marks: Marks;
  drag?: ReadonlySignal<Drag | null>;
  /** What the cards do once they are all home: fly out into a ring, or bounce about the felt on their way to it. */
  celebration?: "ring" | "cascade";
}

const SLIDE_MS = 260;

/** Everything that lies on the felt. It is a picture: the words for it are elsewhere. */
export function Cards({ board, geometry, marks, drag, celebration }: Props) {
  const before = useMemo(() => ({ sprites: [] as Sprite[] }), [geometry.cardWidth]);
  const [laid, first] = useMemo(() => {
    const due = spritesFor(geometry, board, before.sprites);
    return [due, firstFrame(before.sprites, due)];
  }, [geometry, board]);
  before.sprites = laid;
  const settled = useFrameLate(laid);
  const shown = settled === laid ? laid : first;
  const celebrating = useCelebration(!!celebration && isWon(board.position), laid);
  const sprites = useMemo(
    () => (celebrating ? ring(geometry, shown) : shown),
    [celebrating, geometry, shown],
  );
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (celebrating && celebration === "cascade") return cascade(element.current, geometry, shown);
  }, [celebrating]);
  const spots = useMemo(
    () =>
      placesOf(board.game).map((place) => (
        <Spot key={place} game={board.game} place={place} geometry={geometry} />
      )),
    [geometry],
  );

  const dragging = drag?.value;
  const target = dragging ? dragging.over : marks.target;
  const aimed =
    target === undefined ? undefined : (pointsOf(geometry, board, target).at(-1) ?? spotOf(geometry, target));
  return (
    // A new size is a new element, so that cards do not slide about while a window is resized.
    <div
      key={geometry.cardWidth}
      ref={element}
      class={celebrating ? "cards celebrating" : "cards"}
      style={{ "--card-width": `${geometry.cardWidth}px`, height: `${geometry.cardHeight}px` }}
      aria-hidden="true"
    >
      {spots}
      {sprites.map((sprite) => (
        <CardSprite
          key={sprite.slot}
          sprite={sprite}
          small={geometry.small}
          marked={marks.cards.includes(sprite.slot)}
          dragged={dragging?.cards.includes(sprite.slot) ? dragging.by : undefined}
        />
      ))}
      <StockCount sprites={settled} />
      <div class="spot-over" style={aimed && placed(aimed)}>
        {aimed && <div class="spot-target" />}
      </div>
    </div>
  );
}

const placed = ({ x, y }: Point) => ({ translate: `${x}px ${y}px` });

/** It lies right on the stock, so that a card in motion passes over it. */
const StockCount = memo(({ sprites }: { sprites: readonly Sprite[] }) => {
  const stock = sprites.filter(({ place }) => place === STOCK).sort((a, b) => b.z - a.z);
  const [top] = stock;
  return (
    top &&
    stock.length < DECK_SIZE && (
      <div class="spot-count" style={{ ...placed(top), zIndex: top.z }}>
        <span>{stock.length}</span>
      </div>
    )
  );
});

/** The outline of a pile, marked with what it takes when empty. */
function Spot({ game, place, geometry }: { game: GameId; place: Place; geometry: Geometry }) {
  const labelled = (isTableau(place) || isCell(place)) && geometry.cardWidth >= NARROWEST_NUMBERED;
  const takesKing = isTableau(place) && !GAMES[game].anyCardFillsSpace;
  const stroke = takesKing ? RANK_STROKES.at(-1) : isFoundation(place) && RANK_STROKES[0];
  return (
    <div
      class="spot"
      data-place={pileName(place)}
      data-key={labelled ? keyFor(place) : undefined}
      style={placed(spotOf(geometry, place))}
    >
      {place === STOCK && <Icon name="redeal" />}
      {isCell(place) && <span>{t("Free cell")}</span>}
      {stroke && (
        <svg viewBox="-7.5 -5 36 36" aria-hidden="true">
          <path d={stroke} stroke-width="4" />
        </svg>
      )}
    </div>
  );
}

function useCelebration(won: boolean, sprites: readonly Sprite[]): boolean {
  const [home, setHome] = useState(false);
  useEffect(() => {
    if (!won) return setHome(false);
    const flight = prefersStillness() ? 0 : Math.max(...sprites.map(({ delay }) => delay)) + SLIDE_MS;
    const timer = setTimeout(() => {
      setHome(true);
      sounds.win();
    }, flight);
    return () => clearTimeout(timer);
  }, [won]);
  return won && home;
}
