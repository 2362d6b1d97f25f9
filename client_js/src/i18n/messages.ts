/** ICU messages. The build compiles them, so the page needs no parser. */

import format, { type CompiledMessage, type FormatValues } from "icu-minify/format";
import { type ComponentChildren, h } from "preact";
import { catalogue, locale } from "./language";

type Values = Record<string, string | number>;
type Tag = (text: ComponentChildren) => ComponentChildren;

/** Making a formatter costs far more than using one. */
function cached<Options, Formatter>(Kind: new (locale: string, options?: Options) => Formatter) {
  const made: Record<string, Formatter> = {};
  return (_: unknown, options?: Options) => (made[JSON.stringify(options)] ??= new Kind(locale, options));
}

const formatters = {
  getDateTimeFormat: cached(Intl.DateTimeFormat),
  getNumberFormat: cached(Intl.NumberFormat),
  getPluralRules: cached(Intl.PluralRules),
};

const TAGS = Object.fromEntries<Tag>(
  ["bdi", "code", "kbd", "strong"].map((name) => [name, (text) => h(name, null, text)]),
);

export const formatted = (message: CompiledMessage, values?: FormatValues<ComponentChildren>) =>
  format(message, locale, values, { formatters });

/** In place of each literal the build puts the message's number, or else the message compiled. */
const translated = (message: number | CompiledMessage): CompiledMessage =>
  typeof message === "number" ? (catalogue?.messages[message] ?? "") : message;

/** `english`, a literal, in the page's language. */
export const t = (english: string, values?: Values): string =>
  formatted(translated(english), values) as string;

/** As `t`, with tags: `<bdi>`, `<code>`, `<kbd>`, `<strong>`, and any that `values` gives a function for. */
export const rich = (english: string, values?: Record<string, string | number | Tag>): ComponentChildren =>
  formatted(translated(english), { ...TAGS, ...values });
