import { expect, test } from "vitest";
import { dealt, FIRST_FOUNDATION, NOTHING_KNOWN, play, replay, SLOTS, withKnown } from "../rules";
import { geometryFor } from "./layout";
import { marksFor } from "./marks";
import { cardsAt, placesOf, STOCK } from "./piles";
import { firstFrame, spritesFor } from "./sprites";

const PHONE = geometryFor("trigon", 360, 540);
// With every card in the slot of its own number, piles 1 and 2 are AC and AD AH.
const START = dealt("trigon", SLOTS);

test("the deck waits face down on the stock, and is dealt card by card once it is known", () => {
  const deck = spritesFor(PHONE, dealt("trigon", NOTHING_KNOWN));
  expect(deck.filter(({ place, side }) => place === STOCK && side === "down")).toHaveLength(52);
  const delays = spritesFor(PHONE, START, deck).flatMap(({ place, delay }) => (place === STOCK ? [] : delay));
  expect(new Set(delays).size).toBe(28);
  expect(Math.max(...delays)).toBeLessThan(400);
});

test("a known card that lies face down again shows its back", () => {
  const sprites = spritesFor(PHONE, replay("trigon", SLOTS, ["D", "AH:2>F", "U", "U"]));
  expect([sprites[1], sprites[28]]).toMatchObject(Array(2).fill({ side: "down", card: null }));
});

test("a move draws again only the cards that it touches, and the moving card is on top", () => {
  const before = spritesFor(PHONE, START);
  const after = spritesFor(PHONE, withKnown(play(START, "AH:2>F"), START.known.with(1, null)), before);
  const changed = after.filter((sprite) => !before.includes(sprite));
  expect(changed).toMatchObject([{ side: "turning" }, { z: Math.max(...after.map(({ z }) => z)) }]);
});

test("a draw of three paints no card but those three", () => {
  const after = (draws: number) => replay("thoughtful", SLOTS, Array(draws).fill("D"));
  const before = spritesFor(PHONE, after(1), spritesFor(PHONE, dealt("thoughtful", NOTHING_KNOWN)));
  expect(before.filter(({ place, buried }) => place === STOCK && !buried)).toHaveLength(6);
  const painted = spritesFor(PHONE, after(2), before).filter(({ slot, card, fanned, buried }) => {
    const old = before[slot];
    return !buried && (old?.buried || old?.card !== card || old.fanned !== fanned);
  });
  expect(painted.map(({ slot }) => slot)).toEqual([31, 32, 33]);
});

test("the first frame of a draw changes only the drawn cards, which slide without a flip", () => {
  const after = (draws: number) => replay("thoughtful", SLOTS, Array(draws).fill("D"));
  const before = spritesFor(PHONE, after(3));
  const laid = spritesFor(PHONE, after(4), before);
  const changed = (sprites: typeof laid) => sprites.filter((sprite) => !before.includes(sprite));
  const drawn = [37, 38, 39].map((slot) => ({ slot, side: "up", flipped: false }));
  expect(changed(firstFrame(before, laid)).filter(({ place }) => place !== STOCK)).toMatchObject(drawn);
  expect(changed(laid).length).toBeGreaterThan(6);
});

test("a card that is uncovered flips in the first frame", () => {
  const before = spritesFor(PHONE, START);
  const first = firstFrame(before, spritesFor(PHONE, play(START, "AH:2>F"), before));
  expect(first[1]).toMatchObject({ side: "up", flipped: true });
});

test("however the board jumps, each pile is layered in order and shows what lies on top", () => {
  let sprites = spritesFor(PHONE, START);
  for (const draws of [3, 24, 25, 2, 30, 24, 0, 49, 26]) {
    const board = replay("thoughtful", SLOTS, Array(draws).fill("D"));
    sprites = spritesFor(PHONE, board, sprites);
    for (const place of placesOf(board.game)) {
      const layers = sprites.filter((sprite) => sprite.place === place).sort((a, b) => a.z - b.z);
      expect(layers.map(({ slot }) => slot)).toEqual(cardsAt(board.position, place));
      const inSight = place === STOCK ? layers.slice(0, 1) : layers.slice(-3);
      expect(inSight.filter(({ buried }) => buried)).toEqual([]);
    }
  }
});

test("a hint marks the card and where it goes; a move just played marks the card alone", () => {
  expect(marksFor(START, "AH:2>F")).toEqual({ cards: [2], target: FIRST_FOUNDATION });
  expect(marksFor(play(START, "AH:2>F"), "AH:2>F")).toEqual({ cards: [2], target: undefined });
  expect(marksFor(START, "D")).toEqual({ cards: [], target: STOCK });
});
