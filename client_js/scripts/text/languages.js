/** The languages' files, and the English that they translate. */

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { messagesIn, sources } from "./messages.js";

const FOLDER = "src/i18n/languages";

/**
 * A syntax error names the file and the line.
 * @param {string} path @param {string} text @returns {Record<string, string>}
 */
export function parsed(path, text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 gives no position for an unexpected token, but quotes the ten characters before it.
    const [, position, quoted = ""] = /position (\d+)|\.\.\."(.+)"(?:\.\.\.)? is not/s.exec(`${error}`) ?? [];
    const before = text.slice(0, position ? Number(position) : quoted ? text.indexOf(quoted) + 10 : 0);
    // A trailing comma is noticed only at the brace after it.
    const line = before.replace(/,\s*$/, text[before.length] === "}" ? "," : "$&").split("\n").length;
    throw new Error(`${path}:${line}: This is not valid JSON. ${error}`);
  }
}

/** The decoder drops the byte order mark that some editors write. @param {string} path */
const read = (path) => parsed(path, new TextDecoder().decode(readFileSync(path)));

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
