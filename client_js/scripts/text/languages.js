/** The languages' files, and the English that they translate. */

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { messagesIn, sources } from "./messages.js";

const FOLDER = "src/i18n/languages";

/** @param {string} path @returns {Record<string, string>} */
const read = (path) => JSON.parse(readFileSync(path, "utf8"));

/** @param {string} language */
export const pathOf = (language) => `${FOLDER}/${language}.json`;

/** Each language's translations, under their English. English's own file is empty: the build fills it from the source. */
export const readLanguages = () =>
  new Map(
    readdirSync(FOLDER)
      .filter((name) => name !== "en.json")
      .map((name) => [basename(name, ".json"), read(`${FOLDER}/${name}`)]),
  );

/** The English of each reason for which the server may refuse. */
export const readReasons = () => read("src/protocol/reasons.json");

/** The English of what the server words by itself, for a club's chat. */
export const readPhrases = () => Object.values(read("src/protocol/phrases.json"));

/** All that there is to translate, in the order of a language's file. */
export function englishMessages() {
  const inSource = sources().flatMap(messagesIn);
  return [
    ...new Set([...inSource.map(({ text }) => text), ...Object.values(readReasons()), ...readPhrases()]),
  ];
}
