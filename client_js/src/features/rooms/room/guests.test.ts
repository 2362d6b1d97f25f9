import { expect, test } from "vitest";
import { guestName, isGuestName } from "./guests";

test("a guest's name is told from a chosen one, with or without a suffix", () => {
  const names = [guestName(), "Lucky Otter #12", "north", "north #2", "Lucky Otter fan"];
  expect(names.map(isGuestName)).toEqual([true, true, false, false, false]);
});
