/** The page's language. It is settled before any module that imports this one runs, and lasts until a reload. */

import type { CompiledMessage } from "icu-minify/format";

/** Translations, each under the JSON of its compiled English message. */
type Catalogue = Partial<Record<string, CompiledMessage>>;

const FILES = import.meta.glob<Catalogue>("./languages/*.json", { import: "default" });
const fileOf = (language: string) => FILES[`./languages/${language}.json`];

// Node.js 20, which runs the unit tests, has no navigator.
const wanted = (globalThis.navigator?.languages ?? [])
  .flatMap((tag) => [tag, tag.replace(/-.*/, "")])
  .find((language) => language === "en" || fileOf(language));
const load = wanted && fileOf(wanted);

/** Null for English, which is also better than a blank page if the file does not come. */
export const catalogue = load ? await load().catch(() => null) : null;

export const locale = (catalogue && wanted) ?? "en-GB";
