import { iconSet } from "../ui/iconSet";

const STROKES = {
  undo: "M8 4 3.5 8.5 8 13M4 8.5h10.5a5.75 5.75 0 0 1 0 11.5H9",
  redeal: "M19.5 13a7.5 7.5 0 1 1-2.4-6.2L20 9.5M20 4v5.5h-5.5",
  restart: "M5 5v14M19 5.5v13L9 12z",
  hint: "M9.5 21h5M9 17.5c0-3-3.2-4-3.2-8a6.2 6.2 0 0 1 12.4 0c0 4-3.2 5-3.2 8z",
  resign: "M5.5 21V4c5-2.5 8 2.5 13.5 0v10c-5.5 2.5-8.5-2.5-13.5 0",
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  settings: "M4 7.5h8M18 7.5h2M4 16.5h2M12 16.5h8M15 4.5a3 3 0 1 0 .01 0M9 13.5a3 3 0 1 0 .01 0",
  draw: "M11 7h7a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2V9a2 2 0 0 1 2-2M5.5 17A2 2 0 0 1 4 15V5a2 2 0 0 1 2-2h7a2 2 0 0 1 1.7 1",
};

export const Icon = iconSet(STROKES);
