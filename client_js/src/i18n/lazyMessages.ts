/** The messages that only lazily loaded code uses. The build keeps them in a second file, out of the first visit. */

import { catalogue, language } from "./language";
import { type Catalogue, fileOf } from "./preferred";

const FILES = import.meta.glob<Catalogue>("./languages/*.json", { import: "default", query: "?lazy" });

/** Wait for this before importing a module that has messages, since it may use them in its constants. */
export async function loadLazyMessages(): Promise<void> {
  const lazy = await FILES[fileOf(language)]?.();
  lazy?.messages.forEach((message, number) => {
    if (catalogue) catalogue.messages[number] ??= message;
  });
}
