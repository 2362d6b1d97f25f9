import type { ComponentType } from "preact";

/** A page's props are the `:names` in its pattern. */
type Page = ComponentType<never>;

/** Pages that every player needs come with the first load; the rest come when they are opened. */
export const ROUTES: Record<string, Page | { load: () => Promise<Page> }> = {};
