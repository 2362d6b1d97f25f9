import { expect, test } from "vitest";
import { fromPython } from "../../../rules/python";
import { readRecord, Unreadable } from "./read";

interface Read {
  error?: string;
}

const CASES = fromPython<{ hex: string; read: Read }[]>("tests.support.record_cases");

function playRecord(data: Uint8Array): Read | object {
  try {
    const { game, deal, moves, notes } = readRecord(data);
    return { game, deal, moves: moves.map(({ move }) => move), notes: [...notes] };
  } catch (error) {
    if (error instanceof Unreadable) return { error: error.message };
    throw error;
  }
}

/** Python escapes what it cannot print, and names no line for a bad game or deal. */
function comparable(read: Read): Read {
  if (!read.error) return read;
  const error = read.error.replace(/^Line \d+: (?=There is no|The deal|Deal numbers)/, "");
  return { error: error.replaceAll("\\t", "\t").replaceAll("\\u200b", "\u200b") };
}

test("every record reads as it does in the Python engine", () => {
  for (const { hex, read } of CASES) {
    const data = Buffer.from(hex, "hex");
    expect(comparable(playRecord(data)), JSON.stringify(data.toString())).toEqual(comparable(read));
  }
}, 30_000);

test("the cases reach every error, and many are sound", () => {
  const errors = CASES.flatMap(({ read }) => read.error ?? []);
  const messages = [
    "empty",
    "names no game",
    "names no deal",
    "is no game",
    "not a number",
    "run from",
    "second",
    "a move",
  ];
  expect(messages.filter((words) => !errors.some((error) => error.includes(words)))).toEqual([]);
  expect(errors.length).toBeLessThan(CASES.length * 0.7);
});

test("a bad game or deal is blamed on its line", () => {
  expect(() => readRecord("\ngame: spider\ndeal: 1")).toThrow("Line 2: There is no game 'spider'.");
  expect(() => readRecord("game: trigon\n\ndeal: 0")).toThrow("Line 3: Deal numbers run");
});
