/** What a message does with its values and tags. */

import compile from "icu-minify/compile";

/** By the number that icu-minify gives each. */
const KINDS = /** @type {const} */ (["tag", "select", "cardinal", "ordinal", "number", "date", "date"]);

/** @typedef {{ name: string, kind: (typeof KINDS)[number] | "text", cases: string[] }} Use */

/** Throws if it is not valid ICU. @param {string} message */
export const usesIn = (message) => usesInParts(compile(message));

/** @param {unknown} parts @returns {Use[]} */
function usesInParts(parts) {
  if (!Array.isArray(parts)) return [];
  return parts.filter(Array.isArray).flatMap(([name, ...rest]) => {
    const kind = rest.length ? (typeof rest[0] === "number" && KINDS[rest[0]]) || "tag" : "text";
    const branches = ["select", "cardinal", "ordinal"].includes(kind) ? rest[1] : {};
    const inner = kind === "tag" ? [rest] : Object.values(branches);
    return [{ name, kind, cases: Object.keys(branches) }, ...inner.flatMap(usesInParts)];
  });
}
