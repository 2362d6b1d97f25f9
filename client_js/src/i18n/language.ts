/** The page's language. It is settled before any module that imports this one runs, and lasts until a reload. */

import { type Catalogue, preferred } from "./preferred";

const FILES = import.meta.glob<Catalogue>("./languages/*.json", { import: "default" });
const { language, file: load } = preferred(FILES);

/** Null for English, which is also better than a blank page if the file does not come. */
export const catalogue = load ? await load().catch(() => null) : null;

export const locale = (catalogue && language) ?? "en-GB";
