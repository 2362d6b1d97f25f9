import type { ComponentChildren } from "preact";
import { locale } from "./language";

const WITH_AND = new Intl.ListFormat(locale);
const BARE = new Intl.ListFormat(locale, { style: "narrow" });

/** `Ann, Bo and Cy`. */
export const andList = (items: readonly string[]): string => WITH_AND.format(items);

/** `Ann, Bo, Cy`. */
export const list = (items: readonly string[]): string => BARE.format(items);

/** As `list`, of elements. */
export const richList = (items: readonly ComponentChildren[]): ComponentChildren =>
  BARE.formatToParts(items.map((_, index) => String(index))).map(({ type, value }) =>
    type === "element" ? items[Number(value)] : value,
  );
