/** Makes a language's file into what a browser loads: the `Catalogue` of `src/i18n/preferred.ts`. */

import compile from "icu-minify/compile";
import { readLanguages } from "./languages.js";

/** @param {string} message */
export const compiled = (message) => JSON.stringify(compile(message));

/** A build knows each message by its place in this list, so that nobody downloads two languages. */
export const numberedMessages = () => [...new Set([...readLanguages().values()].flatMap(Object.keys))];

/**
 * As JavaScript. A message that is blank is left out.
 * @param {(string | undefined)[]} messages by number
 * @param {[reason: string, message: string | undefined][]} refusals
 */
export function catalogue(messages, refusals) {
  const fields = refusals.flatMap(([reason, message]) => (message ? `${reason}: ${compiled(message)}` : []));
  return `{ refusals: {${fields}}, messages: [${messages.map((message) => (message ? compiled(message) : ""))}] }`;
}
