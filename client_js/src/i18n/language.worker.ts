/**
 * Stands in for `language.ts` in the service worker. That can neither wait nor import, so it holds its few
 * messages in every language. Nor can it read the page's storage, so its address says which to use.
 */

import { type Catalogue, fileOf, languagesIn, localeOf, preferred } from "./preferred";

const FILES = import.meta.glob<Catalogue>("./languages/*.json", { import: "default", eager: true });
const pages = new URLSearchParams(location.search).getAll("language");

export const language = preferred(languagesIn(FILES), [...pages, ...navigator.languages]);
export const catalogue = FILES[fileOf(language)];
export const locale = localeOf(language);
