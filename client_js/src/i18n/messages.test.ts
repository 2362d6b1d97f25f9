import type { VNode } from "preact";
import { expect, test } from "vitest";
import { andList, list, rich, richList, t } from "./index";

test("plurals and numbers follow the language", () => {
  const moves = (count: number) => t("{count, plural, one {# move} other {# moves}}", { count });
  expect([0, 1, 1200].map(moves)).toEqual(["0 moves", "1 move", "1,200 moves"]);
});

test("a player's name stays text, whatever it holds", () => {
  const name = "<strong>{name}</strong>";
  const [before, bdi, after] = rich("Beat <bdi>{name}</bdi>?", { name }) as [string, VNode, string];
  expect([before, bdi.type, bdi.props.children, after]).toEqual(["Beat ", "bdi", [name], "?"]);
});

test("lists", () => {
  const names = ["Ann", "Bo", "Cy"];
  expect([andList(names), list(names)]).toEqual(["Ann, Bo and Cy", "Ann, Bo, Cy"]);
  expect(richList(names)).toEqual(["Ann", ", ", "Bo", ", ", "Cy"]);
});
