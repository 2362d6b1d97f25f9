import { describe, expect, test } from "vitest";
import {
  type Board,
  type Card,
  cardNamed,
  dealt,
  finishingMoves,
  GAMES,
  type GameId,
  NOTHING_KNOWN,
  type Pile,
  type Position,
  play,
  readStandard,
  refusalOf,
  replay,
  STILL_TURNING,
  totals,
  withKnown,
} from "./index";
import { addGames, fromPython } from "./python";

interface Judged {
  move: string;
  position?: Position;
  refusal?: string;
}

interface Case {
  game: GameId;
  deal: number;
  cards: Card[];
  seen: Card[];
  /** The steps in standard notation, if they are a win in a game that has it. */
  standard: string[];
  steps: (Judged & { seen: Card[]; finishing: string[] | null; tries: Judged[] })[];
}

/** As the Python engine would report it: cards in place of slots. */
function judge(board: Board, move: string, cards: Card[]): Judged {
  const refusal = refusalOf(board, move);
  if (refusal !== null) return { move, refusal };
  const { tableau, down, stock, waste, foundations, cells } = play(board, move).position;
  const faces = (pile: Pile) => pile.map((slot) => cards[slot] ?? Number.NaN);
  const position = {
    tableau: tableau.map(faces),
    down,
    stock: faces(stock),
    waste: faces(waste),
    foundations: foundations.map(faces),
    cells: cells.map(faces),
  };
  return { move, position };
}

addGames();
const CASES = fromPython<Case[]>("tests.support.rules_cases");

describe("against the Python engine", () => {
  test.each(CASES)(
    "$game deal $deal, knowing only the cards seen",
    ({ game, cards, seen, steps }) => {
      const knowing = (seen: Card[]) => cards.map((card) => (seen.includes(card) ? card : null));
      let board = dealt(game, knowing(seen));
      for (const { move, position, seen, finishing, tries } of steps) {
        expect(judge(board, move, cards)).toEqual({ move, position });
        board = withKnown(play(board, move), knowing(seen));
        expect(tries.map(({ move }) => judge(board, move, cards))).toEqual(tries);
        expect(finishingMoves(board)).toEqual(seen.length === 52 ? finishing : null);
      }
    },
    30_000,
  );

  test("standard notation reads as the moves that it was written from", () => {
    const cases = CASES.filter(({ standard }) => standard.length);
    expect(cases.some(({ standard }) => standard.join().includes("v"))).toBe(true);
    for (const { game, cards, standard, steps } of cases) {
      const start = dealt(game, cards);
      expect(() => readStandard(start, "a1")).toThrow("too few cards in C1");
      standard.reduce((board, word, index) => {
        expect(readStandard(board, word)).toBe(steps[index]?.move);
        return play(board, readStandard(board, word));
      }, start);
    }
  });

  test("the cases reach every game, a finish and every refusal", () => {
    expect(new Set(CASES.map(({ game }) => game))).toEqual(new Set(Object.keys(GAMES)));
    const steps = CASES.flatMap(({ steps }) => steps);
    expect(steps.some(({ finishing }) => finishing?.includes("D"))).toBe(true);
    const refusals = new Set(steps.flatMap(({ tries }) => tries.flatMap(({ refusal }) => refusal ?? [])));
    const missing = [
      "already solved",
      "no move to undo",
      "no cards left",
      "only from the stock",
      "stay where",
      "top of the waste",
      "not face up",
      "Only the top card",
      "not in order",
      "moves whole",
      "Only a King",
      "down in suit",
      "alternating colours",
      "another foundation",
      "top of a foundation",
      "top of that foundation",
      "needs an empty",
      "from the Ace",
      "cannot leave",
      "can move there",
      "only one card",
      "cell is full",
      "not in that cell",
      "no place called",
    ].filter((words) => ![...refusals].some((refusal) => refusal.includes(words)));
    expect(missing).toEqual([]);
  });
});

describe("while a turned card is on its way", () => {
  const known = NOTHING_KNOWN.with(0, cardNamed("5H")).with(2, cardNamed("AS"));
  const board = replay("trigon", known, ["AS:2>F"]);

  test("nothing can be played on it", () => {
    expect(refusalOf(board, "5H:1>2")).toBe(STILL_TURNING);
    expect(refusalOf(withKnown(board, known.with(1, cardNamed("6H"))), "5H:1>2")).toBeNull();
  });

  test("draws and undos go on", () => {
    expect(totals(["D", "D", "U"].reduce(play, board))).toEqual({ foundation: 1, down: 20, moves: 4 });
  });
});
