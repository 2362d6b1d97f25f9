/**
 * Brings each language's file into step with the English, and starts one for any language named.
 * New messages come in blank, and stale ones are dropped. Both are printed.
 */

import { writeFileSync } from "node:fs";
import { englishMessages, pathOf, readLanguages } from "./languages.js";

const english = englishMessages();
const languages = readLanguages();

for (const language of new Set([...languages.keys(), ...Intl.getCanonicalLocales(process.argv.slice(2))])) {
  const old = languages.get(language) ?? {};
  const updated = Object.fromEntries(english.map((message) => [message, old[message] ?? ""]));
  writeFileSync(pathOf(language), `${JSON.stringify(updated, null, 2)}\n`);
  for (const [message, translation] of Object.entries(old)) {
    if (!(message in updated)) console.log(`${pathOf(language)}: dropped: ${message} → ${translation}`);
  }
  for (const message of english)
    if (!updated[message]) console.log(`${pathOf(language)}: missing: ${message}`);
}
