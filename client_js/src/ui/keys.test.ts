import { expect, test } from "vitest";
import { keyOf } from "./keys";

test.each([
  ["Russian", "в", "KeyD", "d"],
  ["Russian", "Я", "KeyZ", "z"],
  ["Russian", "?", "Digit7", "?"],
  ["Arabic", "ع", "KeyU", "u"],
  ["Arabic", "٣", "Digit3", "3"],
  ["Arabic", "؟", "Slash", "?"],
  ["French", "é", "Digit2", "2"],
  ["French", "z", "KeyW", "z"],
  ["Dvorak", "'", "KeyQ", "'"],
  ["English", "D", "KeyD", "d"],
  ["English", "3", "Numpad3", "3"],
])("on a %s keyboard, %s at %s is %s", (_, key, code, name) => {
  expect(keyOf({ key, code })).toBe(name);
});

test("an Escape that cancels an input method's composition is no shortcut", () => {
  const pressed = { key: "Escape", code: "Escape" };
  expect(keyOf({ ...pressed, keyCode: 27 })).toBe("escape");
  expect(keyOf({ ...pressed, isComposing: true })).toBe("");
  expect(keyOf({ ...pressed, keyCode: 229 })).toBe("");
});
