import { iconSet } from "./iconSet";

const PATHS = {
  play: "M8 5.5v13L18.5 12z",
  pause: "M8.5 6v12M15.5 6v12",
  previous: "M14.5 6l-6 6 6 6",
  next: "M9.5 6l6 6-6 6",
  first: "M7 6v12M17 6l-6 6 6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 19.5h14",
};

export type GlyphName = keyof typeof PATHS;

/** The icons of lazily loaded pages. They are apart from `Icon` to stay out of the first load. */
export const Glyph = iconSet(PATHS);
