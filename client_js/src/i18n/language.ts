/** The page's language. It is settled before any module that imports this one runs, and lasts until a reload. */

import { type Catalogue, fileOf, languagesIn, localeOf, preferred } from "./preferred";

const FILES = import.meta.glob<Catalogue>("./languages/*.json", { import: "default" });
const CHOICE = "samedeal.language";

export const LANGUAGES = languagesIn(FILES);

// Node.js 20, which runs the unit tests, has no navigator.
const browsers = preferred(LANGUAGES, globalThis.navigator?.languages ?? []);
const wanted = preferred(LANGUAGES, [chosen() ?? browsers, browsers]);

const load = async (language: string) => ({ language, catalogue: await FILES[fileOf(language)]?.() });

// English is better than a blank page if the file does not come.
export const { language, catalogue } = await load(wanted).catch(() => load("en"));
export const locale = localeOf(language);

function chosen(): string | null {
  try {
    return localStorage.getItem(CHOICE);
  } catch {
    return null;
  }
}

/** For this device, from the next load. Choosing the browser's own follows the browser again. Throws without storage. */
export function choose(language: string): void {
  if (language === browsers) localStorage.removeItem(CHOICE);
  else localStorage.setItem(CHOICE, language);
}
