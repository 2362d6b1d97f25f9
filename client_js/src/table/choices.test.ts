import { describe, expect, test } from "vitest";
import {
  type Board,
  cardNamed,
  dealt,
  FIRST_CELL,
  FIRST_FOUNDATION,
  FOUNDATION,
  GAMES,
  type GameId,
  play,
  SLOTS,
  tableauOf,
  WASTE,
} from "../rules";
import { automaticMove, type Choice, dropped, headOf, putOn, safeMove, tapped, undoMoves } from "./choices";
import { placeOf } from "./piles";

/** A board drawn in text. Each card sits in the slot of its own number, and piles not given are empty. */
function drawn(
  game: GameId,
  tableau: string[],
  { waste = "", foundations = [""], cells = [""] } = {},
): Board {
  const pile = (names = "") => (names ? names.split(" ").map(cardNamed) : []);
  const position = {
    tableau: tableauOf(game).map((place) => pile(tableau[place])),
    down: tableauOf(game).map(() => 0),
    stock: [],
    waste: pile(waste),
    foundations: [0, 1, 2, 3].map((index) => pile(foundations[index])),
    cells: Array.from({ length: GAMES[game].cells }, (_, index) => pile(cells[index])),
  };
  return { ...dealt(game, SLOTS), position };
}

function grip(board: Board, name: string) {
  const slot = cardNamed(name);
  return { slot, place: placeOf(board, slot) ?? -1 };
}

const outcome = (choice: Choice | null) => choice && ("move" in choice ? choice.move : choice.refusal);
const tap = (board: Board, name: string) => outcome(tapped(board, grip(board, name)));
const drop = (board: Board, name: string, near: number[]) => outcome(dropped(board, grip(board, name), near));

function between(board: Board, source: number, target: number) {
  const held = headOf(board, source);
  return held && putOn(board, held, target);
}

describe("a tap", () => {
  test("prefers the foundation, then the leftmost pile", () => {
    const board = drawn("thoughtful", ["9D", "3C", "2H", "3S", "2D"], { foundations: ["AH"] });
    expect(tap(board, "2H")).toBe("2H:3>F");
    expect(tap(board, "2D")).toBe("2D:5>2");
  });

  test("takes a King to a space unless it already heads a pile", () => {
    const board = drawn("trigon", ["KS", "4D KH"]);
    expect(tap(board, "KH")).toBe("KH:2>3");
    expect(tap(board, "KS")).toContain("already has a pile of its own");
  });

  test("anywhere on a run moves all of it where runs do not split", () => {
    expect(tap(drawn("trigon", ["9S 8S 7S", "TS"]), "7S")).toBe("9S:1>2");
    expect(tap(drawn("thoughtful", ["9S 8H 7S", "TD"]), "7S")).toBe("9S:1>2");
    expect(tap(drawn("thoughtful-split", ["9S 8H 7S", "TD"]), "7S")).toContain("nowhere to go");
  });

  test("on part of a block that would fit elsewhere names the house rule", () => {
    expect(tap(drawn("thoughtful", ["9S 8H 7S", "TD", "8D"]), "7S")).toContain('"split blocks"');
  });

  test("on a buried card says what is in the way", () => {
    expect(tap(drawn("thoughtful", ["9S 2H", "TD"]), "9S")).toContain("not in order");
  });

  test("on a red card says why it cannot go on a black one in Trigon", () => {
    expect(tap(drawn("trigon", ["7H", "8D", "8S"]), "7H")).toContain("8 of spades: piles build down in suit");
    expect(tap(drawn("trigon", ["7H", "9S"]), "7H")).toContain("nowhere to go");
  });

  test("never pulls a card off a foundation", () => {
    expect(tap(drawn("trigon", ["2H"], { foundations: ["AH"] }), "AH")).toContain("drag it");
  });
});

describe("a drop", () => {
  const board = drawn("trigon", ["5H", "9C", "6H", "2S", "AD"], { foundations: ["AS"] });

  test("goes to the nearest pile that takes it", () => {
    expect(drop(board, "5H", [1, 2])).toBe("5H:1>3");
  });

  test("is refused with the reason of the nearest pile", () => {
    expect(drop(board, "5H", [1, 0])).toContain("cannot go on the 9 of clubs");
  });

  test("nearest to where it began, or near nothing, puts the card back", () => {
    expect(drop(board, "5H", [0, 2])).toBeNull();
    expect(drop(board, "5H", [])).toBeNull();
  });

  test("on any foundation finds the right one, and an Ace takes the empty one it is given", () => {
    expect(drop(board, "2S", [FIRST_FOUNDATION + 3])).toBe("2S:4>F");
    expect(drop(board, "AD", [FIRST_FOUNDATION])).toBe("AD:5>F");
    expect(drop(board, "AD", [FIRST_FOUNDATION + 3])).toBe("AD:5>F4");
    expect(drop(board, "AS", [FIRST_FOUNDATION + 2])).toBe("AS:F>F3");
  });
});

test("naming two piles moves the part of the run that fits", () => {
  const board = drawn("thoughtful-split", ["9S 8H 7S", "TD", "8D", "4C"], { waste: "AC" });
  expect(outcome(between(board, 0, 1))).toBe("9S:1>2");
  expect(outcome(between(board, 0, 2))).toBe("7S:1>3");
  expect(outcome(between(board, 0, 3))).toContain("cannot go on the 4 of clubs");
  expect(outcome(between(board, WASTE, FOUNDATION))).toBe("AC:W>F");
});

describe("in FreeCell", () => {
  const freecell = "freecell";
  const cells = ["KC", "KD", "KH", "KS"];

  test("a tap tries a card, then a cell, then an empty pile", () => {
    expect(tap(drawn(freecell, ["2C 7H", "", "8S"]), "7H")).toBe("7H:1>3");
    expect(tap(drawn(freecell, ["2C 7H"]), "7H")).toBe("7H:1>C");
    expect(tap(drawn(freecell, ["2C 7H"], { cells }), "7H")).toBe("7H:1>2");
  });

  test("a tap on a run that is too long says how many can move", () => {
    const piles = ["7H 6S 5H", "8S", "QC", "QD", "QH", "QS", "JC", "JD"];
    expect(tap(drawn(freecell, piles, { cells: cells.slice(1) }), "7H")).toContain("3 cards, and only 2 can");
  });

  test("a tap that moves nothing says what is in the way", () => {
    const piles = ["KS 5D", "QC", "QD", "QH", "QS", "JC", "JD", "JH"];
    const board = drawn(freecell, piles, { cells: ["9C", "9D", "9H", "9S"], foundations: ["AH"] });
    expect(tap(board, "5D")).toBe("Every cell is full.");
    expect(tap(board, "KS")).toContain("is covered");
    expect(tap(board, "AH")).toContain("cannot leave its foundation");
  });

  test("a drop takes the empty cell that it is given, and a full cell stands for an empty one", () => {
    const board = drawn(freecell, ["2C 7H"], { cells: ["KC"] });
    expect(drop(board, "7H", [FIRST_CELL + 2])).toBe("7H:1>C3");
    expect(drop(board, "7H", [FIRST_CELL])).toBe("7H:1>C");
  });

  test("naming an empty pile moves as much of the run as there is room for", () => {
    const piles = ["7H 6S 5H", "", "8S", "QD", "QH", "QS", "JC", "JD"];
    const board = drawn(freecell, piles, { cells: cells.slice(1) });
    expect(outcome(between(board, 0, 1))).toBe("6S:1>2");
    expect(outcome(between(board, 0, 2))).toBe("7H:1>3");
  });

  test("a card is safe once both cards that could lie on it are home", () => {
    const foundations = ["AH 2H 3H", "AS 2S 3S", "AC 2C 3C"];
    expect(automaticMove(drawn(freecell, [], { cells: ["4H"], foundations }), false)).toBe("4H:C>F");
    expect(
      automaticMove(drawn(freecell, ["4H"], { foundations: foundations.slice(0, 2) }), false),
    ).toBeNull();
  });

  test("one undo takes back a move and the cards that went home after it, and no more", () => {
    const settled = (board: Board): Board => {
      const move = automaticMove(board, false);
      return move ? settled(play(board, move)) : board;
    };
    const before = play(drawn(freecell, ["2S AS 9D", "5C"]), "5C:2>C");
    const after = settled(play(before, "9D:1>C"));
    expect(after.position.foundations[0]).toHaveLength(2);
    const undone = settled(undoMoves(after).reduce(play, after));
    expect(undone.position).toEqual(before.position);
    expect(settled(play(undone, "9D:1>C")).position).toEqual(after.position);
  });
});

describe("a safe card", () => {
  const foundations = ["AH 2H", "AS"];

  test("is any card that can go up, in Trigon", () => {
    expect(safeMove(drawn("trigon", ["3H"], { foundations }))).toBe("3H:1>F");
  });

  test("waits for the other suits, in Thoughtful", () => {
    expect(safeMove(drawn("thoughtful", ["3H"], { foundations }))).toBeNull();
    expect(safeMove(drawn("thoughtful", ["3H"], { foundations: [...foundations, "AC"] }))).toBe("3H:1>F");
    expect(safeMove(drawn("thoughtful", ["4H"], { foundations: ["AH 2H 3H", "AS 2S", "AC 2C"] }))).toBeNull();
  });

  test("leaves the waste only when cards are drawn singly", () => {
    expect(safeMove(drawn("thoughtful", [], { waste: "AC" }))).toBeNull();
    expect(safeMove(drawn("thoughtful-draw1", [], { waste: "AC" }))).toBe("AC:W>F");
  });

  test("is never one that was taken back, by a move or an undo", () => {
    const board = drawn("trigon", ["2H", "3H"], { foundations: ["AH"] });
    expect(safeMove(["2H:1>F", "2H:F>2"].reduce(play, board))).toBeNull();
    expect(safeMove(["2H:1>F", "U"].reduce(play, board))).toBeNull();
  });
});

test("a tap on a hinted card plays the hint, wherever a tap would otherwise send it", () => {
  const board = drawn("thoughtful", ["3S", "3C", "2H", "9D"], { foundations: ["AH"] });
  const tap = (name: string, hint: string) => tapped(board, grip(board, name), hint);
  expect(tap("2H", "2H:3>2")).toEqual({ move: "2H:3>2" });
  expect(tap("2H", "D")).toEqual({ move: "2H:3>F" });
  expect(tap("9D", "2H:3>2")).toHaveProperty("refusal");
});

test.each([
  ["AS 9D", "AS", "The Ace of spades is covered."],
  ["5C 9D", "5C", "The 5 of clubs is covered."],
  ["2H AS", "2H", "The 2 of hearts is covered."],
  ["9D 8C", "9D", "The 9 of diamonds has nowhere to go yet."],
])("in the pile %s, a tap on %s says why it stays", (pile, name, reason) => {
  const board = drawn("thoughtful", [pile], { foundations: ["AH"] });
  expect(tapped(board, grip(board, name))).toHaveProperty("refusal", expect.stringContaining(reason));
});
