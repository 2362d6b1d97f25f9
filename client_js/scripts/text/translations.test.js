import { expect, test } from "vitest";
import { faultsOfLanguage } from "./translations.js";

const MOVES = "{count, plural, one {# move} other {# moves}}";
const SIDE = "{side, select, ahead {Ahead} other {Behind}}";

/** @param {string} language @param {string} english @param {string} translation */
const faults = (language, english, translation) =>
  faultsOfLanguage(language, { [english]: translation }, [english]).map(({ fault }) => fault);

test.each([
  ["de", "Undo", " ", "missing"],
  ["de", "{name} wins", "{name gewinnt", "not valid ICU"],
  ["de", "{name} wins", "{Name} gewinnt", "{name}"],
  ["de", "{name} wins", "Gewonnen", "{name}"],
  ["de", "{name} wins", "'{name}' gewinnt", "{name}"],
  ["de", "<link>Play</link>", "Spielen", "<link>"],
  ["de", "<link>Play</link>", "{link}", "<link>"],
  ["de", "{name} wins", "{name, number} gewinnt", "for a number"],
  ["de", MOVES, "{count, plural, other {# Züge}}", "form one"],
  ["pl", MOVES, "{count, plural, one {# ruch} many {# ruchów} other {# ruchu}}", "form few"],
  ["ja", MOVES, "{count, plural, one {#手} other {#手}}", "no plural form called one"],
  ["de", SIDE, "{side, select, vorn {Vorn} other {Hinten}}", "case ahead"],
])("in %s, %s as %s is refused", (language, english, translation, fault) => {
  expect(faults(language, english, translation)).toEqual([expect.stringContaining(fault)]);
});

test.each([
  ["ja", MOVES, "{count, number}手"],
  ["es", MOVES, "{count, plural, =1 {un movimiento} other {# movimientos}}"],
  ["de", "<bdi>{name}</bdi> won {cup}", "{cup} geht an <bdi>{name}</bdi>"],
])("in %s, %s as %s passes", (language, english, translation) => {
  expect(faults(language, english, translation)).toEqual([]);
});

test("a message that the file lacks is missing, and one that the English lacks is stale", () => {
  expect(faultsOfLanguage("de", { Old: "Alt" }, ["New"])).toEqual([
    { message: "New", fault: expect.stringContaining("missing") },
    { message: "Old", fault: expect.stringContaining("no longer") },
  ]);
});
