import { expect, test } from "vitest";
import { dealt, FIRST_FOUNDATION, GAMES, type GameId, SLOTS } from "../rules";
import { addGames } from "../rules/python";
import { boxOf, spotOf } from "./geometry";
import { geometryFor, type PlayOptions } from "./layout";
import { hasStock, placesOf } from "./piles";

addGames();
Object.assign(GAMES, {
  "stock and cells": { ...GAMES.thoughtful, cells: 4 },
  "five piles": { ...GAMES.thoughtful, piles: [1, 2, 3, 4, 5] },
});

const SIZES = [160, 240, 320, 360, 412, 520, 640, 768, 1024, 1440, 2560];
const BOXES = SIZES.flatMap((width) => SIZES.map((height) => [width, height] as const));

const OPTIONS: (PlayOptions | undefined)[] = [
  undefined,
  { hand: "right", classic: false, showsOrder: true },
  { hand: "left", classic: false, showsOrder: false },
  { hand: "right", classic: true, showsOrder: true },
];

test.each(
  (Object.keys(GAMES) as GameId[]).flatMap((game) => OPTIONS.map((options) => [game, options] as const)),
)(
  "in any box, the piles of %s stay inside and apart with 19 cards in each column, for %o",
  (game, options) => {
    const column = SLOTS.slice(0, 19);
    const board = dealt(game, SLOTS);
    const tableau = board.position.tableau.map(() => column);
    const down = tableau.map(() => (GAMES[game].dealtFaceDown ? 6 : 0));
    const position = { ...board.position, tableau, down, waste: column };
    const play = options && { ...options, showsOrder: options.showsOrder && hasStock(game) };
    for (const [width, height] of BOXES) {
      const geometry = geometryFor(game, width, height, play);
      const piles = placesOf(game).map((place) => boxOf(geometry, { ...board, position }, place));
      const boxes = [...piles, ...(geometry.tools ? [geometry.tools] : [])];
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

test.each(Object.keys(GAMES) as GameId[])(
  "on any phone, the piles of %s begin just under the foundations",
  (game) => {
    for (const height of [590, 700, 800, 900]) {
      for (const classic of [false, true]) {
        const geometry = geometryFor(game, 390, height, { hand: "right", classic, showsOrder: false });
        const gap = spotOf(geometry, 0).y - spotOf(geometry, FIRST_FOUNDATION).y - geometry.cardHeight;
        expect(gap).toBeLessThanOrEqual(16);
      }
    }
  },
);

test.each(["left", "right"] as const)(
  "the classic layout has the stock at the top left, for the %s hand",
  (hand) => {
    for (const [width, height] of BOXES) {
      const geometry = geometryFor("klondike", width, height, { hand, classic: true, showsOrder: false });
      const { stock } = geometry;
      const spots = placesOf("klondike").map((place) => spotOf(geometry, place));
      expect(
        spots.filter(({ x, y }) => x < stock.x || y < stock.y),
        `${width} by ${height}`,
      ).toEqual([]);
    }
  },
);
