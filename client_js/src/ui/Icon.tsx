import { iconSet } from "./iconSet";

export const Icon = iconSet({
  back: "M15 5l-7 7 7 7",
  chat: "M6 5h12a3 3 0 013 3v6a3 3 0 01-3 3h-6l-5 4v-4H6a3 3 0 01-3-3V8a3 3 0 013-3z",
  check: "M5 13l4.5 4.5L19 7",
  copy: "M11 9h7a2 2 0 012 2v7a2 2 0 01-2 2h-7a2 2 0 01-2-2v-7a2 2 0 012-2zM5 15a2 2 0 01-1-2V6a2 2 0 012-2h7a2 2 0 012 1",
  crown: "M5 18L3 7l5.5 4L12 5l3.5 6L21 7l-2 11z",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 100 6 3 3 0 000-6z",
  more: "M5 12h.1M12 12h.1M19 12h.1",
  offline: "M3 9a14 14 0 0118 0M7 13.5a8 8 0 0110 0M12 18.5v.1M4 3l16 18",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM4.5 20c2-6 13-6 15 0",
});
