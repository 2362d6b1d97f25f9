/** Fails on any text that cannot be translated, and on any fault in a translation. */

import { faultsIn } from "./faults.js";
import { englishMessages, pathOf, readLanguages } from "./languages.js";
import { sources } from "./messages.js";
import { faultsOfLanguage } from "./translations.js";

/** @param {string} where @param {string} fault @param {string} text */
function fail(where, fault, text) {
  console.error(`${where}: ${fault} ${text.trim().slice(0, 60)}`);
  process.exitCode = 1;
}

for (const file of sources()) {
  for (const { node, fault } of faultsIn(file)) {
    const { line } = file.getLineAndCharacterOfPosition(node.getStart());
    fail(`${file.fileName}:${line + 1}`, fault, node.getText());
  }
}

const english = englishMessages();
for (const [language, translations] of readLanguages()) {
  for (const { message, fault } of faultsOfLanguage(language, translations, english)) {
    fail(pathOf(language), fault, message);
  }
}
