/** Finds the translations that are missing, stale, or would fail or mislead when shown. */

import { isDeepStrictEqual } from "node:util";
import compile from "icu-minify/compile";
import { usesIn } from "./uses.js";

/**
 * @param {string} language @param {Record<string, string>} translations @param {string[]} english
 * @returns {{ message: string, fault: string }[]}
 */
export function faultsOfLanguage(language, translations, english) {
  return [...new Set([...english, ...Object.keys(translations)])].flatMap((message) => {
    const fault = english.includes(message)
      ? faultOf(language, message, translations[message])
      : "The English no longer has this message.";
    return fault ? [{ message, fault }] : [];
  });
}

/** @param {string} language @param {string} message @param {string | undefined} translation */
function faultOf(language, message, translation) {
  if (!translation?.trim()) return "The translation is missing.";
  try {
    compile(translation);
  } catch (error) {
    return `The translation is not valid ICU: ${error}`;
  }
  const [wanted, used] = [usesIn(message), usesIn(translation)];
  if (!isDeepStrictEqual(namesOf(used), namesOf(wanted))) {
    return `The translation must use just what the English does: ${namesOf(wanted).join(", ") || "no value"}.`;
  }
  for (const use of used) {
    const originals = wanted.filter(({ name }) => name === use.name);
    const fault = faultOfUse(language, use, originals);
    if (fault) return fault;
  }
}

/** @typedef {import("./uses.js").Use} Use */

/** @param {Use[]} uses */
const namesOf = (uses) =>
  [...new Set(uses.map(({ name, kind }) => (kind === "tag" ? `<${name}>` : `{${name}}`)))].sort();

/** @param {Use} use */
const isNumber = ({ kind }) => kind === "cardinal" || kind === "ordinal" || kind === "number";

/** @param {string} language @param {Use} use @param {Use[]} originals how the English uses the same value */
function faultOfUse(language, use, originals) {
  const { name, kind, cases } = use;
  if (kind === "date") return "Dates come ready worded.";
  if (isNumber(use) && !originals.some(isNumber)) return `The English does not take {${name}} for a number.`;
  if (kind === "cardinal" || kind === "ordinal") {
    const rules = new Intl.PluralRules(language, { type: kind });
    const unknown = cases.find(
      (each) =>
        !each.startsWith("=") && !rules.resolvedOptions().pluralCategories.some((known) => known === each),
    );
    if (unknown) return `This language has no plural form called ${unknown}.`;
    // Spanish has a form for millions, which nothing here reaches.
    const lacking = Array.from({ length: 200 }, (_, count) => count).find(
      (count) => !cases.includes(rules.select(count)) && !cases.includes(`=${count}`),
    );
    const varies = originals.some((original) => original.cases.includes("one"));
    if (varies && lacking !== undefined) return `{${name}} needs the plural form ${rules.select(lacking)}.`;
  }
  const lost =
    kind === "select" && originals.flatMap((each) => each.cases).find((each) => !cases.includes(each));
  return lost && `{${name}} needs the case ${lost}.`;
}
