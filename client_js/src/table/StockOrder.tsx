import "./order.css";
import { type Board, type Card, cardName, isRed, rank, SUITS, suit, tableauOf } from "../rules";
import { preferences } from "../ui/preferences";
import { pip, RANK_STROKES } from "./art/shapes";
import { frameLate } from "./frameLate";
import { boxOf } from "./geometry";
import { boxStyle, type Geometry } from "./layout";
import { memo } from "./memo";
import { orderOf, orderWords } from "./order";

const IN_A_GROUP = 3;

/** The cards of the stock that the player has seen. */
export const StockOrder = frameLate(({ board, geometry }: { board: Board; geometry: Geometry }) => {
  const turns = orderOf(board);
  const box = geometry.order;
  const columns = tableauOf(board.game).map((place) => boxOf(geometry, board, place));
  const reached = columns.some(({ y, height }) => y + height > box.y);
  return (
    <div
      class={box.height > box.width / 5 ? "order two-rows" : "order"}
      data-reached={reached || undefined}
      style={boxStyle(box)}
      role="img"
      aria-label={orderWords(turns)}
    >
      {turns.map(({ slot, card, thisPass, nextPass }, index) => (
        <span
          key={slot}
          class={index % IN_A_GROUP ? "order-turn" : "order-turn first"}
          data-seen={card === null ? undefined : cardName(card)}
          data-this-pass={thisPass || undefined}
          data-next-pass={nextPass || undefined}
        >
          <Chip card={card} />
        </span>
      ))}
    </div>
  );
});

const Chip = memo(({ card }: { card: Card | null }) => {
  if (card === null) return <span class="order-chip" />;
  const banded = preferences.highContrast.value && isRed(card);
  return (
    <span class="order-chip seen">
      <svg class="card-face" data-suit={SUITS[suit(card)]} viewBox="-5.5 -6 32 66" aria-hidden="true">
        <rect class={banded ? undefined : "card-paper"} x="-90" y="-90" width="200" height="240" />
        <g class={banded ? "card-banded" : undefined}>
          <path
            class="card-rank"
            d={RANK_STROKES[rank(card) - 1]}
            transform={rank(card) === 10 ? "translate(-1) scale(0.76 1)" : undefined}
          />
          <path class="card-suit" d={pip(suit(card), 10.5, 44, 24)} />
        </g>
      </svg>
    </span>
  );
});
