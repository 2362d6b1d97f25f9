import { expect, test } from "vitest";
import { markersOf } from "./markers";

const field = (progress: number[]) =>
  progress.map((own) => ({ progress: own, place: 1 + progress.filter((other) => other > own).length }));

const SPREADS: Record<string, (seat: number) => number> = {
  "at the start": () => 0,
  "at the finish": () => 100,
  "in a bunch": (seat) => 40 + (seat % 3),
  "far apart": (seat) => (seat * 37) % 101,
};

test.each(Object.entries(SPREADS))(
  "1 to 16 racers %s all show, on the track and in order",
  (_, progressOf) => {
    for (let count = 1; count <= 16; count++) {
      const racers = field(Array.from({ length: count }, (_, seat) => progressOf(seat)));
      const { markers, gap, lanes } = markersOf(racers);
      const all = markers.map((marker, seat) => ({ ...marker, progress: progressOf(seat) }));
      expect(all).toHaveLength(count);
      for (const one of all) {
        expect(one.along).toBeGreaterThan(-1e-9);
        expect(one.along).toBeLessThanOrEqual(1);
        expect([0, 1, 2].slice(0, lanes)).toContain(one.lane);
        const others = all.filter((other) => other !== one);
        const covers = others.filter(
          ({ lane, along }) => lane === one.lane && Math.abs(along - one.along) < gap - 1e-9,
        );
        const passes = others.filter(({ progress, along }) => progress > one.progress && along < one.along);
        expect([covers, passes]).toEqual([[], []]);
      }
    }
  },
);

test("two racers keep their own lanes, and lie exactly at their progress", () => {
  expect(markersOf(field([30, 31])).markers).toEqual([
    { along: 0.3, lane: 0 },
    { along: 0.31, lane: 1 },
  ]);
});
