import { type Board, dealt, type GameId, isWon, type Known, play } from "../../../rules";

export type Step = readonly [ms: number, move: string, foundation?: number];

/** One game as it was played. */
export interface Run {
  readonly steps: readonly Step[];
  /** The opening, and then the board after each step. */
  readonly boards: readonly Board[];
}

/** How far apart moves are shown when nobody timed them. */
export const PACE_MS = 700;

export const unplayed = (game: GameId, cards: Known): Run => ({ steps: [], boards: [dealt(game, cards)] });

export function boardAfter({ boards }: Run, moves: number): Board {
  const board = boards[moves];
  // Not text: only a fault in the client gets here.
  if (!board) throw new RangeError(`The game has no move ${moves}.`);
  return board;
}

/** Throws a Refusal at an illegal move. */
export function extended(run: Run, steps: readonly Step[]): Run {
  let board = boardAfter(run, run.steps.length);
  const boards = steps.map(([, move]) => {
    board = play(board, move);
    return board;
  });
  return { steps: [...run.steps, ...steps], boards: [...run.boards, ...boards] };
}

/** The first `kept` moves of a run, and then `line` at an even pace. */
export function branched(run: Run, kept: number, line: readonly string[]): Run {
  const trunk = { steps: run.steps.slice(0, kept), boards: run.boards.slice(0, kept + 1) };
  const from = timeAfter(run, kept);
  return extended(
    trunk,
    line.map((move, index) => [from + (index + 1) * PACE_MS, move]),
  );
}

export const timeAfter = ({ steps }: Run, moves: number): number => steps[moves - 1]?.[0] ?? 0;

/** Where to take over a game that is shown after `moves` moves. A won one has nothing left to play. */
export const practiceFrom = (run: Run, moves: number): number =>
  isWon(boardAfter(run, moves).position) ? 0 : moves;

export const movesOf = ({ steps }: Run, count: number): string[] =>
  steps.slice(0, count).map(([, move]) => move);
