import { type Card, isRed, rank, SUITS, suit } from "../../rules";
import { memo } from "../memo";
import {
  COURT_EYES,
  COURT_FACE,
  COURT_ROBE,
  COURTS,
  type Court,
  pip,
  pips,
  RANK_STROKES,
  STRIP,
} from "./shapes";

interface Props {
  card: Card;
  /** A small card has a deeper strip, and one large pip in place of many. */
  small?: boolean;
  /** How much of the top strip shows, up to 1. The rank and suit shrink to stay whole. */
  showing?: number;
  /** Only its left side shows, so the suit goes under the rank. */
  fanned?: boolean;
}

/** Red suits are reversed out of a solid strip, so they differ from black ones in tone as well as hue. */
export const Face = memo(({ card, small = false, showing = 1, fanned = false }: Props) => {
  const sign = suit(card);
  const court = fanned ? undefined : COURTS[rank(card) - 11];
  const strip = 100 * (small ? STRIP.small : STRIP.large) * showing;
  const scale = Math.min(strip / 44, small ? 1.08 : 0.96);
  const middle = (strip + 2) / 2;
  const ground = isRed(card) ? `M2.5 9A6.5 6.5 0 0 1 9 2.5h82A6.5 6.5 0 0 1 97.5 9V${strip}H2.5z` : "";
  return (
    <svg
      class={isRed(card) ? "card-face reversed" : "card-face"}
      data-suit={SUITS[sign]}
      viewBox="0 0 100 140"
      aria-hidden="true"
    >
      <path d={court ? ground : ground + bodyPips(card, small, fanned)} />
      <path class="card-suit" d={pip(sign, 92 - 16 * scale, middle, 32 * scale)} />
      <path
        class="card-rank"
        d={RANK_STROKES[rank(card) - 1]}
        transform={`matrix(${scale} 0 0 ${scale} 13 ${middle - 13 * scale})`}
      />
      {court && <Portrait court={court} sign={sign} small={small} />}
    </svg>
  );
});

function bodyPips(card: Card, small: boolean, fanned: boolean): string {
  if (!small) return fanned ? pip(suit(card), 23, 68, 34) : pips(rank(card), suit(card));
  return fanned ? pip(suit(card), 25.5, 74.5, 31) : pip(suit(card), 50, 94.5, 56.5);
}

function Portrait({ court, sign, small }: { court: Court; sign: number; small: boolean }) {
  return (
    <g transform={small ? "translate(4.5 12.5) scale(0.91)" : undefined}>
      <rect class="card-panel" x="7" y="48" width="86" height="85" rx="5" />
      <path d={COURT_ROBE + pip(sign, 19, 60, 16)} />
      <path d={court.hair} />
      <path class="card-skin" d={COURT_FACE} />
      <path class="card-eyes" d={COURT_EYES} />
      <path d={court.trim} fill-rule="evenodd" />
      <path class="card-gold" d={court.gold} />
      <path class="card-paper" d={pip(sign, 50, 123.5, 12)} />
    </g>
  );
}

/** One card on its own, as wide as its parent. */
export function PlayingCard({ card }: { card: Card }) {
  return (
    <span class="card-alone">
      <Face card={card} />
    </span>
  );
}
