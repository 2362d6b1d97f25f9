/** Takes the messages out of the source, and makes each language, English too, a module for `src/i18n/`. */

import { basename } from "node:path";
import { catalogue, compiled, numberedMessages, serverLanguages } from "./catalogues.js";
import { readLanguages, readReasons } from "./languages.js";
import { messagesIn, parse, withoutContext } from "./messages.js";

/** Keeps the place of a catalogue until it is made. */
const GAP = /"__CATALOGUE__([\w-]+)(\.json\?lazy)?"/g;

/** @returns {import("vite").Plugin} */
export function compileMessages() {
  /** @type {string[]} */
  let numbered = [];
  /** @type {Map<string, string[]>} */
  const messagesOf = new Map();

  /** A message that no language has yet stays where it is, as all do in the unit tests. @param {string} source @param {string} path */
  function compileSource(source, path) {
    const messages = messagesIn(parse(path, source));
    messagesOf.set(
      path,
      messages.map(({ text }) => text),
    );
    return messages.reduceRight((code, message) => {
      const number = numbered.indexOf(message.text);
      const literal = number < 0 ? compiled(withoutContext(message.text)) : number;
      return code.slice(0, message.getStart()) + literal + code.slice(message.end);
    }, source);
  }

  /** @param {string[]} modules */
  const messagesUsedBy = (modules) => modules.flatMap((path) => messagesOf.get(path) ?? []);

  /** Only what `modules` can say, less what the `loaded` ones can. @param {string} language @param {string[]} modules @param {string[]} loaded */
  function catalogueFor(language, modules, loaded) {
    const translations = readLanguages().get(language) ?? {};
    const used = new Set(messagesUsedBy(modules));
    for (const english of messagesUsedBy(loaded)) used.delete(english);
    const reasons = modules.some((path) => path.endsWith("/session/refusals.ts")) ? readReasons() : {};
    return catalogue(
      numbered.map((english) => (used.has(english) ? translations[english] || withoutContext(english) : "")),
      Object.entries(reasons).map(([reason, english]) => [reason, translations[english]]),
    );
  }

  return {
    name: "compile-messages",
    enforce: "pre",
    buildStart() {
      if (this.environment.mode === "build") numbered = numberedMessages();
    },
    transform: {
      filter: {
        id: { include: /\/src\/(.*\.tsx?|i18n\/languages\/.*\.json(\?lazy)?)$/, exclude: /node_modules/ },
      },
      handler(source, path) {
        const gap = `"__CATALOGUE__${basename(path, ".json")}"`;
        // Vite makes a module of JSON only if its address has no query.
        if (path.endsWith("?lazy")) return `export default ${gap}`;
        return path.endsWith(".json") ? gap : compileSource(source, path);
      },
    },
    generateBundle() {
      this.emitFile({ type: "asset", fileName: "phrases.json", source: JSON.stringify(serverLanguages()) });
    },
    // Not until now is it known which modules the build holds.
    renderChunk(code, _chunk, _options, { chunks }) {
      const all = Object.values(chunks).flatMap(({ moduleIds }) => moduleIds);
      // The passphrase form and the service worker say little, and have no second file.
      const split = all.some((path) => path.endsWith("/i18n/lazyMessages.ts"));
      const first = Object.values(chunks).flatMap(({ name, moduleIds }) =>
        !split || name === "client" ? moduleIds : [],
      );
      const rest = all.filter((path) => !first.includes(path));
      return code.replace(GAP, (_, language, lazy) =>
        lazy ? catalogueFor(language, rest, first) : catalogueFor(language, first, []),
      );
    },
  };
}
