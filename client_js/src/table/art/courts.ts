/**
 * The twelve courts. Each is half a figure that looks left, with x from -84 to 84 and y from its crown at 0 to its
 * waist at 128. What they hold, and which three are in profile, follows the English pattern.
 */

import { pip } from "./shapes";

const [OUTLINE, GOLD] = ["#1d2330", "#f2bb3c"];

/** How a layer is drawn. A robe has the colour of its suit. */
export const PAINTS = {
  robe: {},
  cloth: { fill: "#2f5ea8" },
  gold: { fill: GOLD },
  white: { fill: "#f6f7f9" },
  skin: { fill: "#fde6cf" },
  leaf: { fill: "#4c9455" },
  fair: { fill: "#f3d488" },
  auburn: { fill: "#c8793a" },
  dark: { fill: "#6f4b38" },
  red: { fill: "#cc1f2d", "stroke-width": 0.5 },
  ink: { fill: OUTLINE, stroke: "none" },
  line: { fill: "none" },
  braid: { fill: "none", stroke: GOLD, "stroke-width": 2 },
  pearls: { fill: "none", stroke: "#fbe9b7", "stroke-width": 4, "stroke-dasharray": "0 6.5" },
};
export const OUTLINED = { stroke: OUTLINE, "stroke-width": 1.2 };

type Paint = keyof typeof PAINTS;
type Hair = "white" | "fair" | "auburn" | "dark";
export type Layer = readonly [paint: Paint, path: string];

/** A path and its mirror image. The path's commands must take only pairs of x and y. */
function both(path: string): string {
  let count = 0;
  return path + path.replace(/-?[\d.]+/g, (value) => ` ${count++ % 2 ? value : -value}`);
}

const disc = (x: number, y: number, r: number) => `M${x - r} ${y}a${r} ${r} 0 1 0 0-.01z`;

const SHOULDERS = "M-84 128v-14C-80 92-46 83-14 75h28C46 83 80 92 84 114v14z";
const HAND = "M35 99q7-4 15-1 3 7 0 15-8 4-15 0-4-7 0-14zM35 103.5h9M34 108.5h10";

/** By suit: the stitching on the chest. */
const STITCHES = [
  both("M0 96q-7 0-7 5t7 5M0 106q-9 0-9 5t9 5M0 116q-7 0-7 5"),
  both("M-12 96l22 26M-12 110l10 12M0 96l-12 14"),
  both("M0 98q-6 9-12 0M0 106q-6 9-12 0M0 114q-6 9-11 0"),
  both("M0 102l-12-7M0 110l-12-7M0 118l-11-7"),
];

/** Jack, Queen, King. */
const CLOTHES: readonly (readonly Layer[])[] = [
  [
    ["cloth", `M-30 80h60l-14 48h-32z${both("M-52 87l-14 7q10 14 8 34l14 0q2-24-8-41z")}`],
    ["gold", both("M-26 78l-12 4q4 26 15 46l10 0q-10-24-13-50z")],
    ["line", both("M-36 89l11-3M-34 96l11-3M-32 103l11-3M-30 110l10-3M-27 117l10-3")],
    ["pearls", both("M-56 96q6 12 5 26")],
    ["skin", "M-9 64h20v18h-20z"],
    ["white", both("M0 80l-13-8-15 8 12 13z")],
  ],
  [
    ["cloth", `M-32 82h64l-20 46h-24z${both("M-50 87q-2 24-34 34l0 7 12 0q30-12 32-44z")}`],
    ["gold", `${both("M-36 81q6 28 18 47l8 0q-12-22-17-49z")}M-28 78q28 32 56 0l-6-2h-44z`],
    ["pearls", both("M-46 91q-6 24-32 33")],
    ["skin", "M-7 64v9q-4 4-14 4 21 22 42 0-9 0-12-4v-9z"],
    ["red", `M1 81l3 4-3 4-3-4z`],
  ],
  [
    ["cloth", `M-24 78h48v50h-48z`],
    ["gold", both("M-55 88l-9 5q11 14 9 35l8 0q2-24-8-40z")],
    ["white", both("M-12 72l-28 8q-2 26 10 48l17 0q-8-28 1-56z")],
    ["ink", both("M-31 84l-2 7 4 0zM-22 94l-2 7 4 0zM-30 103l-2 7 4 0zM-22 113l-2 7 4 0z")],
  ],
];

interface Head {
  readonly face: string;
  readonly lines: string;
  readonly eyes: string;
  readonly lips: string;
}

const TURNED: Head = {
  face: "M-17 30h35v22c0 12-9 21-20 21-9 0-15-10-15-21z",
  lines: "M-15 41q5-3 10 0l-3 13q2 2 5 1M1 40q6-3 12 1M-15 46q4-3 8-.5M1 45.5q5-3.5 10 .5",
  eyes: disc(-11, 46.5, 2) + disc(5, 46.5, 2.1),
  lips: "M-9 62q3-2 5-1 2-1 6 .5-5 6-11-.5z",
};

const PROFILE: Head = {
  face: "M-15 30h33v24q-4 16-25 18-7 0-7-5l1-3-3-3 1-4-7-3 7-12z",
  lines: "M-13 40q6-3 12 1M-11 45q4-3 9 1M-15 57l3-2",
  eyes: disc(-8, 46, 2.1),
  lips: "M-16 60l8 1.5-7 2.5z",
};

/** Jack, Queen, King: the hair behind the head, the hair beside the face, and its strands. */
const HAIR = [
  [
    "M-19 30h40q2 18 6 28a7 7 0 1 1-11 9h-31a6 6 0 1 1-9-8q4-12 5-29z",
    "",
    "M22 44q0 10 3 17a3.5 3.5 0 1 1-4 3M-21 61a2.5 2.5 0 1 0 2 3",
  ],
  [
    "M-17 26c-14 10-7 26-13 38-6 12 0 20 10 20h42c12 0 17-9 11-20-7-12 0-28-14-38z",
    "M-19 28h39v30c-4-8-1-20-21-25-14 3-14 10-17 19z",
    "M23 42c0 14 8 24 3 34M-22 44c0 12-7 22-2 32M19 62q3 8-1 13",
  ],
  [
    "M-20 30h42q1 20 7 31a8 8 0 1 1-13 9h-31a7 7 0 1 1-11-8q6-12 6-32z",
    "",
    "M22 42q0 12 4 22a4 4 0 1 1-5 3M-22 64a3 3 0 1 0 3 3",
  ],
] as const;

const HAIR_IN_PROFILE = "M3 30h18q2 18 6 28a7 7 0 1 1-9 10 7 7 0 1 1-11-8q-1-16-4-30z";
const STRANDS_IN_PROFILE = "M10 38l3 23a3 3 0 1 1-3 3M17 38q1 14 6 23a3 3 0 1 1-2 3";
const MOUSTACHE = "M-4 57q-8-1-14 8 9 1 14-4 7 5 16 3-7-9-16-7z";
const CHEEKS = "M-17 52q2 12 8 14 5 2 12 0 11-2 15-16";
const SWORD: Layer[] = [
  ["white", "M38 88V16l4.5-11L47 16v72zM42.5 20v68"],
  ["gold", `M28 87h29v6H46v24h-7V93H28z${disc(42.5, 119, 4.5)}`],
];
const staff = (top: number): Layer => ["gold", `M40 ${top}h5V124h-5z`];
const STEM: Layer = ["leaf", "M41 68h3v52h-3zM44 92q0-13 12-14-1 12-12 14zM41 86q-10-1-11-11 11 1 11 11z"];

/** A flower of round petals. */
function flower(paint: Paint, petals: number, size: number): Layer[] {
  const around = Array.from({ length: petals }, (_, at) => (2 * Math.PI * at) / petals);
  const path = around.map((turn) => disc(43 + 7 * Math.sin(turn), 60 - 7 * Math.cos(turn), size)).join("");
  return [STEM, [paint, path], ["gold", disc(43, 60, 4)]];
}

interface Court {
  readonly hair: Hair;
  readonly head?: Head;
  readonly beard?: string;
  readonly hat: readonly Layer[];
  readonly holds: readonly Layer[];
  readonly looksRight?: boolean;
}

const HATBAND: Layer = ["gold", "M-21 27h43v7h-43z"];
const JEWELS: Layer = ["red", `${both("M-13 26l3 3-3 3-3-3z")}M0 25l4 4-4 4-4-4z`];

/** In the order of the cards: the Jacks of clubs, diamonds, hearts and spades, then the Queens, then the Kings. */
const COURTS: readonly Court[] = [
  {
    hair: "auburn",
    looksRight: true,
    hat: [
      ["leaf", "M-14 22C-30 22-40 12-40 2c14 0 24 8 26 20z"],
      ["robe", "M-20 28l-7-15q27-9 55 0l-7 15z"],
      ["pearls", "M-17 18q17-5 36 0"],
      HATBAND,
    ],
    holds: [staff(36), ["white", "M42.5 4q12 20 3 34h-6q-9-14 3-34zM42.5 16v22"]],
  },
  {
    hair: "fair",
    hat: [
      ["robe", "M-20 28l-8-17 14 4 7-7 7 6 8-6 7 7 14-4-8 17z"],
      ["braid", "M-11 20l2 6M0 19v7M12 20l-2 6"],
      HATBAND,
    ],
    holds: [staff(44), ["white", "M42.5 4L47 18v12l7-4q0 12-7 14v6h-9v-6q-7-2-7-14l7 4V18z"]],
  },
  {
    hair: "fair",
    head: PROFILE,
    hat: [
      ["robe", "M-20 28c-16-6-8-18 16-19 24 0 42 10 25 19z"],
      ["white", "M8 27C6 12 16 3 32 2c-1 13-10 22-24 25zM8 27L24 10"],
      HATBAND,
    ],
    holds: [["leaf", "M41.5 120V90C26 78 34 60 44 48c10 14 14 32 0 42v30zM43 88V62M43 80l6-7M43 76l-5-6"]],
  },
  {
    hair: "dark",
    head: PROFILE,
    looksRight: true,
    hat: [["robe", "M-20 28l-6-19h53l-6 19z"], ["braid", "M-19 14l6 10 7-10 6 10 7-10 7 10 6-10"], HATBAND],
    holds: [
      staff(50),
      ["gold", "M42.5 12c14 12 10 16 3 21 11 6 8 16-3 20-11-4-14-14-3-20-7-5-11-9 3-21z"],
      ["red", disc(42.5, 25, 2.5) + disc(42.5, 43, 3)],
    ],
  },
  {
    hair: "dark",
    hat: [
      [
        "gold",
        `M-18 33l-6-16 13 6L0 12l11 11 14-6-6 16q-19-5-37 0z${disc(-24, 14, 3)}${disc(0, 9, 3.5)}${disc(25, 14, 3)}`,
      ],
      ["red", disc(0, 24, 3)],
    ],
    holds: flower("white", 5, 5.5),
  },
  {
    hair: "auburn",
    looksRight: true,
    hat: [
      ["gold", "M-18 33l-7-19 10 8 3-13 7 10 5-15 6 15 7-10 3 13 10-8-7 19q-19-5-37 0z"],
      ["red", `M0 19l3.5 4.5L0 28l-3.5-4.5z`],
    ],
    holds: [STEM, ["red", "M43 71c-12-1-12-12-11-21l7 5 4-9 4 9 7-5c1 9 1 20-11 21z"]],
  },
  {
    hair: "fair",
    hat: [
      ["robe", "M-19 24q0-13 19-13t20 13z"],
      ["gold", "M-18 33l-7-16q9 9 14-2 7 6 11-8 5 14 12 8 5 11 14 2l-7 16q-19-5-37 0z"],
      ["red", pip(2, 0, 23, 8)],
    ],
    holds: flower("red", 5, 6),
  },
  {
    hair: "dark",
    looksRight: true,
    hat: [
      ["gold", "M-18 33l-5-13Q-12 18 0 5q12 13 24 15l-5 13q-19-5-37 0z"],
      ["cloth", "M0 14l5 7-5 6-5-6z"],
      ["gold", disc(0, 4, 3) + disc(-24, 17, 3) + disc(25, 17, 3)],
    ],
    holds: [staff(52), ["gold", "M42.5 24q8 10 3 18 9-8 10 2 0 6-8 7v4h-10v-4q-8-1-8-7 1-10 10-2-5-8 3-18z"]],
  },
  {
    hair: "auburn",
    beard: `${CHEEKS}c4 22-4 36-20 36-13 0-18-16-15-34zM-9 72l1 8M-2 73v9M6 71l-1 9${MOUSTACHE}`,
    hat: [
      ["robe", "M-22 24q2-17 22-17t23 17z"],
      [
        "gold",
        `M-20 34l-6-21 11 9q10 2 12-12h6q3 14 13 12l11-9-6 21z${disc(0, 6, 4.5)}${disc(-26, 11, 3.5)}${disc(27, 11, 3.5)}`,
      ],
      JEWELS,
    ],
    holds: [...SWORD, ["gold", `${disc(-44, 108, 10)}M-54 108h20M-46 98v-4h-4v-4h4v-4h4v4h4v4h-4v4z`]],
  },
  {
    hair: "fair",
    head: PROFILE,
    beard:
      "M8 48c6 20-2 34-24 38q-3-12 2-20C-4 68 4 62 8 48zM-7 72l-3 8M1 69l-3 9M-15 57q10-1 15 8-9 0-15-5z",
    hat: [["robe", "M-23 10h47l-4 16h-39z"], ["gold", "M-20 34L-27 6l13 14L0 3l14 17L28 6l-7 28z"], JEWELS],
    holds: [staff(22), ["white", "M46 36q6 0 9-4 5 14 0 28-3-6-9-6H39l-8-9 8-9z"]],
  },
  {
    hair: "white",
    beard: `${CHEEKS}c3 14 0 26-7 30-2 7-10 7-13 3-4 4-11 3-12-4-4-6-4-16-3-27zM-2 73v10M7 71q2 5-1 8M-9 71q-2 5 1 8`,
    hat: [
      ["robe", "M-24 22C-28 4-8 4 0 10 8 4 29 4 25 22z"],
      ["gold", "M-20 34l-6-18q9 9 14-1 7 8 9-3L-5 6l5-5 5 5-2 6q3 11 10 3 5 10 14 1l-6 18z"],
      JEWELS,
    ],
    holds: SWORD,
  },
  {
    hair: "white",
    looksRight: true,
    beard: `${CHEEKS}c2 16-4 32-20 42-12-10-17-24-15-40zM-9 71l3 9M-2 73v12M6 71l-3 9${MOUSTACHE}`,
    hat: [["gold", "M-20 34L-27 8l10 11 4-14 7 13 6-17 7 17 7-13 4 14L28 8l-7 26zM-22 24h45"], JEWELS],
    holds: SWORD,
  },
];

/** The layers of the court with this index, from back to front. What it holds is always on the right, clear of the rank. */
export function courtOf(index: number): { figure: Layer[]; looksRight: boolean; held: Layer[] } | undefined {
  const [court, clothes, hairs] = [COURTS[index], CLOTHES[index >> 2], HAIR[index >> 2]];
  if (!court || !clothes || !hairs) return;
  const { hair, head = TURNED, beard = "", hat, holds, looksRight = false } = court;
  const [behind, beside, strands] = head === PROFILE ? ["", HAIR_IN_PROFILE, STRANDS_IN_PROFILE] : hairs;
  const sign = index % 4;
  const queen = index >> 2 === 1;
  const layers: Layer[] = [
    ["robe", SHOULDERS],
    [hair, queen ? behind : ""],
    ...clothes,
    ["braid", STITCHES[sign] ?? ""],
    ["gold", queen ? "" : pip(sign, -71, 114, 14) + pip(sign, 71, 114, 14)],
    [hair, queen ? "" : behind],
    ["skin", head.face],
    [hair, beside + beard],
    ["red", head.lips],
    ["line", head.lines + strands],
    ["ink", head.eyes],
    ...hat,
  ];
  return { figure: layers.filter(([, path]) => path), looksRight, held: [...holds, ["skin", HAND]] };
}

/** Lies across the waist, where the two halves meet. */
export const BELT: readonly Layer[] = [
  ["gold", "M-84 123H84v10H-84z"],
  ["red", `M-76 128${"l4-3 4 3-4 3-4-3m16 0".repeat(10)}`],
];
