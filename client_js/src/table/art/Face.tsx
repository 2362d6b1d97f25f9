import "./deck.css";
import { type Card, cardOf, isRed, rank, SUITS, suit } from "../../rules";
import { preferences } from "../../ui/preferences";
import { memo } from "../memo";
import { BELT, courtOf, type Layer, OUTLINED, PAINTS } from "./courts";
import { pip, pips, RANK_STROKES, STRIP } from "./shapes";

interface Props {
  card: Card;
  /** A small card has a deeper strip, and one large pip or half a court. */
  small?: boolean;
  /** How much of the top strip shows, up to 1. The rank and suit shrink to stay whole. */
  showing?: number;
  /** Only its left side shows, so the suit goes under the rank. */
  fanned?: boolean;
}

/** The one rank of two figures, which is narrowed to fit. */
const TEN = 10;
const FIRST_COURT = cardOf(11, 0);
const HALF_COURT = "matrix(.5 0 0 .5 50 6)";
const UPSIDE_DOWN = "rotate(180 50 70)";

/**
 * Whenever a card moves, Chromium goes through every run of shapes that share a transform, on every card. So the
 * shapes that have none come first, together.
 */
export const Face = memo(({ card, small = false, showing = 1, fanned = false }: Props) => {
  const contrast = preferences.highContrast.value;
  const strip = 100 * (small ? STRIP.small : STRIP.large) * showing;
  const banded = contrast && isRed(card);
  return (
    <svg
      class="card-face"
      data-suit={SUITS[suit(card)]}
      viewBox="0 0 100 140"
      preserveAspectRatio="xMidYMin"
      aria-hidden="true"
    >
      <rect class="card-paper" width="100" height="140" rx="9" />
      {banded && <path d={`M2.5 9A6.5 6.5 0 0 1 9 2.5h82A6.5 6.5 0 0 1 97.5 9V${strip}H2.5z`} />}
      {small || contrast ? (
        <Bold card={card} strip={strip} fanned={fanned} banded={banded} />
      ) : (
        <Full card={card} strip={strip} squeezed={showing < 0.95} />
      )}
    </svg>
  );
});

/** The rank and suit fill the strip, side by side. */
function Bold({
  card,
  strip,
  fanned,
  banded,
}: {
  card: Card;
  strip: number;
  fanned: boolean;
  banded: boolean;
}) {
  const sign = suit(card);
  const scale = Math.min(strip / 42, 1.18);
  const middle = (strip + 2) / 2;
  const [across, left] = rank(card) === TEN ? [Math.min(scale, fanned ? 0.94 : 1.08), 10] : [scale, 12];
  const court = !fanned && card >= FIRST_COURT;
  return (
    <>
      {!court && <path d={fanned ? pip(sign, 25, 75, 33) : pip(sign, 50, 94, 60)} />}
      <g class={banded ? "card-banded" : undefined}>
        <path class="card-suit" d={pip(sign, 93 - 15 * scale, middle, 30 * scale)} />
        <path
          class="card-rank"
          d={RANK_STROKES[rank(card) - 1]}
          transform={`matrix(${across} 0 0 ${scale} ${left} ${middle - 13 * scale})`}
        />
      </g>
      {court && (
        <g transform="matrix(.72 0 0 .72 50 49.5)">
          <svg x="-66" width="132" height="122" viewBox="-66 0 132 122" aria-hidden="true">
            <Figure card={card} />
          </svg>
          <path class="card-paper" d="M-67 112h1q0 10 10 10v1h-11zM67 112h-1q0 10-10 10v1h11z" />
        </g>
      )}
    </>
  );
}

/** A card as it is printed, the same either way up. If its corner is `squeezed`, the suit moves to the other one. */
function Full({ card, strip, squeezed }: { card: Card; strip: number; squeezed: boolean }) {
  const sign = suit(card);
  const court = card >= FIRST_COURT;
  const scale = Math.min(strip / 40, 0.73);
  const [across, left] = rank(card) === TEN ? [0.58, 6] : [0.73, 7];
  const stroke = RANK_STROKES[rank(card) - 1];
  const corner = `matrix(${Math.min(across, scale)} 0 0 ${scale} ${left} ${9 * scale})`;
  return (
    <>
      <path
        class="card-suit"
        d={squeezed ? pip(sign, 86, 22 * scale, 27 * scale) : pip(sign, 14.5, 36.5, 14)}
      />
      <path d={pip(sign, 85.5, 103.5, -14) + (court ? "" : pips(rank(card), sign))} fill-rule="evenodd" />
      <path class="card-rank" d={stroke} transform={corner} />
      <path class="card-rank-below" d={stroke} transform={`${UPSIDE_DOWN} ${corner}`} />
      {court && (
        <>
          <g transform={HALF_COURT}>
            <Figure card={card} />
          </g>
          <g transform={`${UPSIDE_DOWN} ${HALF_COURT}`}>
            <Figure card={card} />
            <g {...OUTLINED}>{paths(BELT)}</g>
          </g>
        </>
      )}
    </>
  );
}

const paths = (layers: readonly Layer[]) =>
  layers.map(([paint, path]) => <path key={path} d={path} {...PAINTS[paint]} />);

const Figure = memo(({ card }: { card: Card }) => {
  const court = courtOf(card - FIRST_COURT);
  return (
    court && (
      <g {...OUTLINED}>
        <g transform={court.looksRight ? "scale(-1 1)" : undefined}>{paths(court.figure)}</g>
        {paths(court.held)}
      </g>
    )
  );
});

/** One card on its own, as wide as its parent. */
export function PlayingCard({ card }: { card: Card }) {
  return (
    <span class="card-alone">
      <Face card={card} />
    </span>
  );
}
