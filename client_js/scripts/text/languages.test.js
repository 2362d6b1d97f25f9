import { expect, test } from "vitest";
import { parsed } from "./languages.js";

test.each([
  ["a trailing comma", '"Undo": "Zurück",', 3],
  ["a quote within a message", '"Undo": "Zu"rück"', 3],
  ["curly quotes around a message", '"Undo": „Zurück“', 3],
  ["a missing comma", '"Undo": "Zurück"\n  "Hint": "Tipp"', 4],
])("%s is reported with its file and line", (_, fault, line) => {
  expect(() => parsed("de.json", `{\n  "Draw": "Ziehen",\n  ${fault}\n}\n`)).toThrow(`de.json:${line}: `);
});
