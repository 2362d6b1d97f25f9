import { expect, test, vi } from "vitest";
import { loadPart } from "./feature";

vi.mock("../i18n/lazyMessages", () => ({ loadLazyMessages: async () => {} }));

test("a part loads only once the one before it has loaded or failed", async () => {
  const Part = () => null;
  const steps: string[] = [];
  const slow = loadPart(async () => {
    await new Promise((later) => setTimeout(later));
    steps.push("first fails");
    throw new TypeError();
  });
  const next = loadPart(async () => {
    steps.push("second starts");
    return Part;
  });
  await expect(slow).rejects.toThrow(TypeError);
  expect(await next).toBe(Part);
  expect(steps).toEqual(["first fails", "second starts"]);
});
