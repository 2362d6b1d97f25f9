import type { CompiledMessage } from "icu-minify/format";

/** A language as the build leaves it. */
export interface Catalogue {
  /** By the number that the build gives each. */
  messages: CompiledMessage[];
  /** By the server's reason. English has none, since the server words them. */
  refusals: Partial<Record<string, CompiledMessage>>;
}

/** The languages that there are, given the paths of their files. */
export const languagesIn = (files: object): string[] =>
  Object.keys(files).map((path) => path.replace(/.*\/|\.json/g, ""));

export const fileOf = (language: string): string => `./languages/${language}.json`;

/** The first of `wishes` that is among `languages`, with or without its region. */
export const preferred = (languages: string[], wishes: readonly string[]): string =>
  wishes.flatMap((tag) => [tag, tag.replace(/-.*/, "")]).find((each) => languages.includes(each)) ?? "en";

/** For dates, numbers and lists. */
export const localeOf = (language: string): string => (language === "en" ? "en-GB" : language);
