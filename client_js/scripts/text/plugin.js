/** Compiles ICU messages for `src/i18n/`: those in the source, and those in each language's file. */

import compile from "icu-minify/compile";
import { messagesIn, parse } from "./messages.js";

/** @param {string} message */
const compiled = (message) => JSON.stringify(compile(message));

/** @param {string} path @param {string} source */
const compileSource = (path, source) =>
  messagesIn(parse(path, source)).reduceRight(
    (code, message) => code.slice(0, message.getStart()) + compiled(message.text) + code.slice(message.end),
    source,
  );

/** A message that is left empty stays in English. @param {string} json */
function compileLanguage(json) {
  const done = Object.entries(JSON.parse(json)).filter(([, translation]) => translation);
  return JSON.stringify(
    Object.fromEntries(done.map(([english, translation]) => [compiled(english), compile(translation)])),
  );
}

/** @type {import("vite").Plugin} */
export const compileMessages = {
  name: "compile-messages",
  enforce: "pre",
  transform: {
    filter: { id: { include: /\/src\/(.*\.tsx?|i18n\/languages\/.*\.json)$/, exclude: /node_modules/ } },
    handler: (source, path) =>
      path.endsWith(".json") ? compileLanguage(source) : compileSource(path, source),
  },
};
