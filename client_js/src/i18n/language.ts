/** The page's language. It is settled before any module that imports this one runs, and lasts until a reload. */

import { load, save } from "../storage";
import { type Catalogue, fileOf, languagesIn, localeOf, preferred } from "./preferred";

const FILES = import.meta.glob<Catalogue>("./languages/*.json", { import: "default" });

export const LANGUAGES = languagesIn(FILES);

// Node.js 20, which runs the unit tests, has no navigator.
const browsers = preferred(LANGUAGES, globalThis.navigator?.languages ?? []);
const wanted = preferred(LANGUAGES, [load<string>("language", "device") ?? browsers, browsers]);

const fetchLanguage = async (language: string) => ({
  language,
  catalogue: await FILES[fileOf(language)]?.(),
});

// English is better than a blank page if the file does not come.
export const { language, catalogue } = await fetchLanguage(wanted).catch(() => fetchLanguage("en"));
export const locale = localeOf(language);

/** For this device, from the next load. Choosing the browser's own follows the browser again. False without storage. */
export const choose = (language: string): boolean =>
  save("language", language === browsers ? null : language, "device");
