import { expect, test } from "vitest";
import { dealt, SLOTS } from "../rules";
import { boxOf } from "./geometry";
import { geometryFor, type Seating } from "./layout";
import { PLACES } from "./piles";

const SIZES = [160, 240, 320, 360, 412, 520, 640, 768, 1024, 1440, 2560];

const SEATINGS: (Seating | undefined)[] = [
  undefined,
  { hand: "right", draw: 3, ordered: true },
  { hand: "left", draw: 3, ordered: false },
];

test.each([0, 6].flatMap((down) => SEATINGS.map((seating) => [down, seating] as const)))(
  "in any box, piles stay inside and apart with 19 cards in each column, %i face down, for %o",
  (down, seating) => {
    const column = SLOTS.slice(0, 19);
    const board = dealt("thoughtful", SLOTS);
    const position = {
      ...board.position,
      tableau: Array(7).fill(column),
      down: Array(7).fill(down),
      waste: column,
    };
    for (const [width, height] of SIZES.flatMap((width) => SIZES.map((height) => [width, height] as const))) {
      const geometry = geometryFor(width, height, seating);
      const piles = PLACES.map((place) => boxOf(geometry, { ...board, position }, place));
      const boxes = [...piles, ...Object.values(geometry.tools ?? {})];
      const faults = boxes.filter((a) => {
        const outside = a.x < 0 || a.y < 0 || a.x + a.width > width || a.y + a.height > height;
        const touches = (b: typeof a) =>
          b !== a &&
          b.x < a.x + a.width &&
          a.x < b.x + b.width &&
          b.y < a.y + a.height &&
          a.y < b.y + b.height;
        return outside || boxes.some(touches);
      });
      expect(faults, `${width} by ${height}`).toEqual([]);
    }
  },
);
