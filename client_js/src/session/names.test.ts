import { expect, test, vi } from "vitest";
import { translateNames } from "./names";

vi.mock("../i18n", () => ({
  t: (_: unknown, values?: { speed: string }) => `«${values?.speed ?? "deleted"}»`,
}));

test("the names that the server gives are translated wherever they stand, and what people typed is not", () => {
  const typed = [
    { kind: "person", name: "Slow bot" },
    { kind: "bot", name: "Fast bottle" },
    { text: "Deleted player" },
  ];
  const racers = [
    { kind: "bot", name: "Slow bot" },
    { kind: "ghost", name: "Fast bot 2" },
    { kind: "person", name: "Deleted player" },
  ];
  const reply = translateNames({ race: { racers }, winner: "Deleted player", typed: structuredClone(typed) });
  expect(reply.race.racers.map(({ name }) => name)).toEqual(["«slow»", "«fast» 2", "«deleted»"]);
  expect(reply).toMatchObject({ winner: "«deleted»", typed });
});
