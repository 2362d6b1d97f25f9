import type { CompiledMessage } from "icu-minify/format";

/** Translations, each under the JSON of its compiled English message. */
export type Catalogue = Partial<Record<string, CompiledMessage>>;

/** The first of the device's languages that we have, and its file among `files`. English has none. */
export function preferred<File>(files: Record<string, File>) {
  const fileOf = (language?: string) => files[`./languages/${language}.json`];
  // Node.js 20, which runs the unit tests, has no navigator.
  const language = (globalThis.navigator?.languages ?? [])
    .flatMap((tag) => [tag, tag.replace(/-.*/, "")])
    .find((each) => each === "en" || fileOf(each));
  return { language, file: fileOf(language) };
}
