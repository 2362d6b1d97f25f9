import { expect, test } from "vitest";
import { dealt, SLOTS } from "../rules";
import { boxOf, geometryFor } from "./geometry";
import { PLACES } from "./piles";

const SIZES = [160, 240, 320, 360, 412, 520, 640, 768, 1024, 1440, 2560];

test.each([0, 6])(
  "in any box, piles stay inside and apart with 19 cards in each column, %i face down",
  (down) => {
    const column = SLOTS.slice(0, 19);
    const board = dealt("thoughtful", SLOTS);
    const position = {
      ...board.position,
      tableau: Array(7).fill(column),
      down: Array(7).fill(down),
      waste: column,
    };
    for (const [width, height] of SIZES.flatMap((width) => SIZES.map((height) => [width, height] as const))) {
      const boxes = PLACES.map((place) => boxOf(geometryFor(width, height), { ...board, position }, place));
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
