/**
 * Path data for a card 100 wide and 140 high. Ranks are drawn, not typeset, so that they are equally
 * bold and equally placed on every device.
 */

/** The depth, in card widths, of the strip at the top that holds rank and suit. */
export const STRIP = { small: 0.52, large: 0.45 };

/** Strokes about 20 wide and 26 high, Ace to King. */
export const RANK_STROKES = [
  "M1.5 26 10.5 0l9 26M5 18h11M-1.5 26h7M15.5 26h7",
  "M1 6C1.8 2.3 5 0 9.5 0c5 0 8.5 3 8.5 7.2 0 6-8 10-17 18.8h18",
  "M1.5 4C3 1.5 6 0 9.5 0c4.5 0 8 2.3 8 6.2S14 12.5 8.5 12.5c6 0 10 2.5 10 6.7S14.5 26 9.5 26c-4 0-7.3-1.7-9-4.5",
  "M15.5 26V0L0 19h21",
  "M17 0H3.5L2 12c2-1.7 4.5-2.5 7.5-2.5 5.2 0 9 3.3 9 8.2S14.5 26 9.3 26C5.5 26 2.5 24.5 1 22",
  "M16.5 2C15 .8 12.8 0 10.5 0 4 0 .5 5.5.5 14v4a9.2 8 0 0 0 18.4 0A9.2 8 0 0 0 .5 18",
  "M0 0h19L7 26",
  "M9.7 12a8 6 0 0 1 0-12 8 6 0 0 1 0 12 9.3 7 0 0 0 0 14 9.3 7 0 0 0 0-14",
  "M3 24c1.5 1.2 3.7 2 6 2 6.5 0 10-5.5 10-14V8A9.2 8 0 0 0 .6 8 9.2 8 0 0 0 19 8",
  "M-1.5 4 4 0v26M14.5 10c0-13.4 17.5-13.4 17.5 0v6c0 13.4-17.5 13.4-17.5 0z",
  "M10 0h11M15.5 0v18c0 5.2-2.8 8-7.3 8C4 26 1 23.5 1 19",
  "M12 0a11.5 13 0 0 0 0 26 11.5 13 0 0 0 0-26M14.5 18l10 9.5",
  "M2.5 0v26M18 0 2.5 16M9 10.5 19 26M-1 0h7M-1 26h7M14.5 0h7M15.5 26h7",
];

/** Clubs, diamonds, hearts, spades: 100 high, drawn from their centre in relative steps. */
const PIPS = [
  "m0 -50c13 0 22 10 22 22c0 8 -5 15 -13 22c6 -5 12 -7 19 -7c13 0 22 10 22 23c0 13 -9 23 -22 23c-11 0 -19 -7 -24 -16c1 16 5 26 13 33l-34 0c8 -7 12 -17 13 -33c-5 9 -13 16 -24 16c-13 0 -22 -10 -22 -23c0 -13 9 -23 22 -23c7 0 13 2 19 7c-8 -7 -13 -14 -13 -22c0 -12 9 -22 22 -22z",
  "m0 -53q18 30 41 53q-23 23 -41 53q-18 -30 -41 -53q23 -23 41 -53z",
  "m0 49c-14 -20 -49 -39 -49 -68c0 -17 11 -27 24 -27c12 0 21 7 25 19c4 -12 13 -19 25 -19c13 0 24 10 24 27c0 29 -35 48 -49 68z",
  "m0 -52c13 21 44 37 44 62c0 14 -9 22 -20 22c-9 0 -16 -4 -20 -11c1 13 5 22 13 29l-34 0c8 -7 12 -16 13 -29c-4 7 -11 11 -20 11c-11 0 -20 -8 -20 -22c0 -25 31 -41 44 -62z",
];

const scaled = new Map<string, string>();

/** A suit's sign, `size` high and centred on x, y. A negative size turns it upside down. */
export function pip(suit: number, x: number, y: number, size: number): string {
  const key = `${suit} ${size}`;
  const steps =
    scaled.get(key) ?? (PIPS[suit] ?? "").replace(/-?\d+/g, (step) => ((+step * size) / 100).toFixed(2));
  scaled.set(key, steps);
  return `M${x} ${y}${steps}`;
}

/** For 2 to 10: the rows of a card's top half that hold a pair of pips, and a single pip. Row 70 is the middle. */
const PIP_ROWS: [pairs: number[], singles: number[]][] = [
  [[], [28]],
  [[], [28, 70]],
  [[28], []],
  [[28], [70]],
  [[28, 70], []],
  [[28, 70], [49]],
  [[28, 70], [49]],
  [[24, 54], [70]],
  [[24, 54], [39]],
];

const SPADES = 3;
const INLAID_SPADE = pip(SPADES, 50, 70, 70) + pip(SPADES, 50, 67, 36) + pip(SPADES, 50, 67, 24);

/** The pips of an Ace to a 10. Those of the lower half are upside down. */
export function pips(rank: number, suit: number): string {
  // The Ace of spades is inlaid, by custom.
  if (rank === 1) return suit === SPADES ? INLAID_SPADE : pip(suit, 50, 70, 52);
  const [pairs, singles] = PIP_ROWS[rank - 2] ?? [[], []];
  const size = rank < 4 ? 25 : rank < 7 ? 22 : rank < 9 ? 20.5 : 19;
  // The seven's odd pip has no twin.
  const twinned = (y: number) => y < 70 && !(rank === 7 && y === 49);
  const at = (x: number, y: number) =>
    pip(suit, x, y, size) + (twinned(y) ? pip(suit, x, 140 - y, -size) : "");
  return [...pairs.map((y) => at(35, y) + at(65, y)), ...singles.map((y) => at(50, y))].join("");
}
