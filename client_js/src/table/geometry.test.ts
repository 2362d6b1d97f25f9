import { expect, test } from "vitest";
import { dealt, GAMES, type GameId, SLOTS } from "../rules";
import { addGames } from "../rules/python";
import { boxOf } from "./geometry";
import { geometryFor, type PlayOptions } from "./layout";
import { hasStock, placesOf } from "./piles";

addGames();
Object.assign(GAMES, {
  "stock and cells": { ...GAMES.thoughtful, cells: 4 },
  "five piles": { ...GAMES.thoughtful, piles: [1, 2, 3, 4, 5] },
});

const SIZES = [160, 240, 320, 360, 412, 520, 640, 768, 1024, 1440, 2560];

const OPTIONS: (PlayOptions | undefined)[] = [
  undefined,
  { hand: "right", showsOrder: true },
  { hand: "left", showsOrder: false },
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
    for (const [width, height] of SIZES.flatMap((width) => SIZES.map((height) => [width, height] as const))) {
      const geometry = geometryFor(game, width, height, play);
      const piles = placesOf(game).map((place) => boxOf(geometry, { ...board, position }, place));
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
