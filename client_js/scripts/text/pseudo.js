/**
 * Prints a built language for tests: the English, longer, and with no plain letter left.
 * On a page in it, plain letters are text that was never translated.
 */

import compile from "icu-minify/compile";
import { numberedMessages } from "./catalogues.js";
import { readReasons } from "./languages.js";
import { withoutContext } from "./messages.js";

const PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MARKED = "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ";
const GROWTH = 0.4;

/** @param {string} word */
function lengthened(word) {
  const longer = word + word.slice(0, Math.round(word.length * GROWTH)).toLowerCase();
  return [...longer].map((letter) => MARKED[PLAIN.indexOf(letter)]).join("");
}

/** A part is text, or a value's name followed by its kind and branches, or a tag's by its contents. @param {any} parts @returns {any} */
function disguised(parts) {
  if (typeof parts === "string") return parts.replace(/[a-z]+/gi, lengthened);
  if (!Array.isArray(parts)) return parts;
  return parts.map((part) => {
    if (!Array.isArray(part)) return disguised(part);
    const [name, kind, branches] = part;
    if (![1, 2, 3].includes(kind)) return [name, ...disguised(part.slice(1))];
    return [
      name,
      kind,
      Object.fromEntries(Object.entries(branches).map(([key, branch]) => [key, disguised(branch)])),
    ];
  });
}

/** @param {string} english */
const pseudo = (english) => disguised(compile(withoutContext(english)));

const refusals = Object.fromEntries(
  Object.entries(readReasons()).map(([reason, english]) => [reason, pseudo(english)]),
);
console.log(`export default ${JSON.stringify({ refusals, messages: numberedMessages().map(pseudo) })}`);
