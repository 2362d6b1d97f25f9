/** Compiles ICU messages for `src/i18n/`: those in the source, and those in each language's file. */

import { basename } from "node:path";
import { catalogue, compiled, numberedMessages } from "./catalogues.js";
import { readLanguages, readReasons } from "./languages.js";
import { messagesIn, parse, withoutContext } from "./messages.js";

/** Keeps the place of a language until its catalogue is made. */
const GAP = /"__CATALOGUE__([\w-]+)"/g;

/** @returns {import("vite").Plugin} */
export function compileMessages() {
  /** @type {string[]} */
  let numbered = [];
  /** @type {Map<string, string[]>} */
  const messagesOf = new Map();

  /** @param {string} path @param {string} source */
  function compileSource(path, source) {
    const messages = messagesIn(parse(path, source));
    messagesOf.set(
      path,
      messages.map(({ text }) => text),
    );
    return messages.reduceRight((code, message) => {
      const pair = `[${numbered.indexOf(message.text)}, ${compiled(withoutContext(message.text))}]`;
      return code.slice(0, message.getStart()) + pair + code.slice(message.end);
    }, source);
  }

  /** Only what `modules` can say, since the door and the service worker say little. @param {string} language @param {string[]} modules */
  function catalogueFor(language, modules) {
    const translations = readLanguages().get(language) ?? {};
    const used = new Set(modules.flatMap((path) => messagesOf.get(path) ?? []));
    const reasons = modules.some((path) => path.endsWith("/session/refusals.ts")) ? readReasons() : {};
    return catalogue(
      numbered.map((english) => (used.has(english) ? translations[english] : "")),
      Object.entries(reasons).map(([reason, english]) => [reason, translations[english]]),
    );
  }

  return {
    name: "compile-messages",
    enforce: "pre",
    buildStart() {
      numbered = numberedMessages();
    },
    transform: {
      filter: { id: { include: /\/src\/(.*\.tsx?|i18n\/languages\/.*\.json)$/, exclude: /node_modules/ } },
      handler: (source, path) =>
        path.endsWith(".json")
          ? JSON.stringify(`__CATALOGUE__${basename(path, ".json")}`)
          : compileSource(path, source),
    },
    // Not until now is it known which modules the build holds.
    renderChunk(code, _chunk, _options, { chunks }) {
      const modules = Object.values(chunks).flatMap(({ moduleIds }) => moduleIds);
      return code.replace(GAP, (_, language) => catalogueFor(language, modules));
    },
  };
}
