/** Makes a language's file into what a browser loads: the `Catalogue` of `src/i18n/preferred.ts`. */

import compile from "icu-minify/compile";
import { readLanguages, readPhrases } from "./languages.js";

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

/** What the server needs to word its phrases in each language: the `Language` of `transport/languages.py`. */
export function serverLanguages() {
  /** @type {[string, Record<string, string>][]} */
  const languages = [["en", {}], ...readLanguages()];
  return Object.fromEntries(
    languages.map(([language, translations]) => [
      language,
      {
        phrases: Object.fromEntries(
          readPhrases().map((english) => [english, [compile(translations[english] || english)].flat()]),
        ),
        days: eachMonth(language, { day: "numeric" }).map((text) => text.replace("28", "{day}")),
        months: eachMonth(language, { year: "numeric" }).map((text) => text.replace("2028", "{year}")),
      },
    ]),
  );
}

/** The 28th of each month of 2028. @param {string} language @param {Intl.DateTimeFormatOptions} fields */
function eachMonth(language, fields) {
  const options = { ...fields, calendar: "gregory", numberingSystem: "latn", timeZone: "UTC" };
  const format = new Intl.DateTimeFormat(language === "en" ? "en-GB" : language, {
    ...options,
    month: "long",
  });
  return Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2028, month, 28)));
}
