/** Stands in for `language.ts` in the service worker, which can neither wait nor import, and so holds every language. */

import { type Catalogue, preferred } from "./preferred";

const FILES = import.meta.glob<Catalogue>("./languages/*.json", { import: "default", eager: true });
const { language, file } = preferred(FILES);

export const catalogue = file ?? null;

export const locale = (catalogue && language) ?? "en-GB";
