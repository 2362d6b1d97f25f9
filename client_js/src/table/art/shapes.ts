/**
 * Path data for a card 100 wide and 140 high. Ranks are drawn, not typeset, so that they are equally
 * bold and equally placed on every device.
 */

/** The depth, in card widths, of the strip at the top that holds rank and suit. */
export const STRIP = { small: 0.52, large: 0.43 };

/** Strokes about 20 wide and 26 high, Ace to King. */
export const RANK_STROKES = [
  "M0 26 10.5 0 21 26M4 18.5h13",
  "M1 6C1.8 2.3 5 0 9.5 0c5 0 8.5 3 8.5 7.2 0 6-8 10-17 18.8h18",
  "M1.5 4C3 1.5 6 0 9.5 0c4.5 0 8 2.3 8 6.2S14 12.5 8.5 12.5c6 0 10 2.5 10 6.7S14.5 26 9.5 26c-4 0-7.3-1.7-9-4.5",
  "M15.5 26V0L0 19h21",
  "M17 0H3.5L2 12c2-1.7 4.5-2.5 7.5-2.5 5.2 0 9 3.3 9 8.2S14.5 26 9.3 26C5.5 26 2.5 24.5 1 22",
  "M16.5 2C15 .8 12.8 0 10.5 0 4 0 .5 5.5.5 14v4a9.2 8 0 0 0 18.4 0A9.2 8 0 0 0 .5 18",
  "M0 0h19L7 26",
  "M9.7 12a8 6 0 0 1 0-12 8 6 0 0 1 0 12 9.3 7 0 0 0 0 14 9.3 7 0 0 0 0-14",
  "M3 24c1.5 1.2 3.7 2 6 2 6.5 0 10-5.5 10-14V8A9.2 8 0 0 0 .6 8 9.2 8 0 0 0 19 8",
  "M-1.5 4 4 0v26M14.5 10c0-13.4 17.5-13.4 17.5 0v6c0 13.4-17.5 13.4-17.5 0z",
  "M16.5 0v17.5c0 5.5-3 8.5-7.9 8.5-4 0-7-2.3-8-6",
  "M12 0a11.5 13 0 0 0 0 26 11.5 13 0 0 0 0-26M14.5 18l10 9.5",
  "M1 0v26M19 0 1 16.5M8 10.5 20 26",
];

/** Clubs, diamonds, hearts, spades: 100 high, drawn from their centre in relative steps. */
const PIPS = [
  "m0 -50c13 0 22 10 22 22c0 8 -5 15 -13 22c6 -5 12 -7 19 -7c13 0 22 10 22 23c0 13 -9 23 -22 23c-11 0 -19 -7 -24 -16c1 16 5 26 13 33l-34 0c8 -7 12 -17 13 -33c-5 9 -13 16 -24 16c-13 0 -22 -10 -22 -23c0 -13 9 -23 22 -23c7 0 13 2 19 7c-8 -7 -13 -14 -13 -22c0 -12 9 -22 22 -22z",
  "m0 -53q18 30 41 53q-23 23 -41 53q-18 -30 -41 -53q23 -23 41 -53z",
  "m0 49c-14 -20 -49 -39 -49 -68c0 -17 11 -27 24 -27c12 0 21 7 25 19c4 -12 13 -19 25 -19c13 0 24 10 24 27c0 29 -35 48 -49 68z",
  "m0 -52c13 21 44 37 44 62c0 14 -9 22 -20 22c-9 0 -16 -4 -20 -11c1 13 5 22 13 29l-34 0c8 -7 12 -16 13 -29c-4 7 -11 11 -20 11c-11 0 -20 -8 -20 -22c0 -25 31 -41 44 -62z",
];

const scaled = new Map<string, string>();

/** A suit's sign, `size` high and centred on x, y. */
export function pip(suit: number, x: number, y: number, size: number): string {
  const key = `${suit} ${size}`;
  const steps =
    scaled.get(key) ?? (PIPS[suit] ?? "").replace(/\d+/g, (step) => ((+step * size) / 100).toFixed(2));
  scaled.set(key, steps);
  return `M${x} ${y}${steps}`;
}

/** For 2 to 10: the height of each pip, and the rows that hold a pair and a single pip. */
const PIP_ROWS: [size: number, pairs: number[], singles: number[]][] = [
  [31, [], [69, 111]],
  [25, [], [62, 90, 118]],
  [27, [68, 112], []],
  [24, [64, 116], [90]],
  [23, [62, 90, 118], []],
  [21, [62, 90, 118], [76]],
  [21, [62, 90, 118], [76, 104]],
  [18.5, [58.5, 79.5, 100.5, 121.5], [90]],
  [18.5, [58.5, 79.5, 100.5, 121.5], [69, 111]],
];

/** As many pips as the rank, or one large pip for an Ace. */
export function pips(rank: number, suit: number): string {
  const [size, pairs, singles] = PIP_ROWS[rank - 2] ?? [62, [], [90]];
  const apart = rank === 4 || rank === 6 ? 21 : 25;
  return [
    ...pairs.flatMap((y) => [pip(suit, 50 - apart, y, size), pip(suit, 50 + apart, y, size)]),
    ...singles.map((y) => pip(suit, 50, y, size)),
  ].join("");
}

export interface Court {
  readonly hair: string;
  /** Drawn over the face, in the suit's colour. */
  readonly trim: string;
  readonly gold: string;
}

export const COURT_ROBE = "M17 133c0-19 12-27 33-27s33 8 33 27z";
export const COURT_FACE = "M37 72h26v16a13 14 0 0 1-26 0zM45 98h10v9a5 4 0 0 1-10 0z";
export const COURT_EYES = "M44.5 84v1.5M55.5 84v1.5";

/** Jack, Queen, King. */
export const COURTS: readonly Court[] = [
  {
    hair: "M34 74h32v16c0 3 1 5 3 6H31c2-1 3-3 3-6z",
    trim: "M31 75c-3-10 8-16 21-16s20 6 16 16zM46 92.5q4 3 8 0-4 5.5-8 0",
    gold: "M33 72h34v5.5H33zM58 71c0-12 8-19 22-20-2 11-9 18-22 20M34 108l8-3 8 7 8-7 8 3-7 8-9-4-9 4z",
  },
  {
    hair: "M36 72h28c5 9 3 17 7 24s0 12-6 12H35c-6 0-10-5-6-12s2-15 7-24",
    trim: "M36 73h28v10c-6-1-11-3-14-7-3 4-8 6-14 7zM46 93q4-2 8 0-4 5-8 0",
    gold: "M36 74l-4-14 10 7 8-11 8 11 10-7-4 14zM50 50a3 3 0 1 0 .1 0M31.5 55.5a2.5 2.5 0 1 0 .1 0M68.5 55.5a2.5 2.5 0 1 0 .1 0M36 107.5q14 10 28 0l3.5 1.5q-17.5 14-35 0z",
  },
  {
    hair: "M34 74h32l3 22H31z",
    trim: "M36 87c3 4 7 4 9 3q5-2 10 0c2 1 6 1 9-3 1 11-5 18-14 23-9-5-15-12-14-23M46 94q4 4 8 0z",
    gold: "M34 77l-3-22 10.5 9L50 51l8.5 13L69 55l-3 22zM29 110.5l7-3.2 4 25.7h-8zM71 110.5l-7-3.2-4 25.7h8z",
  },
];
