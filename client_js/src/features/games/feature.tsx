import type { Feature } from "../../ui/feature";

const pages = () => import("./pages");

export const games: Feature = {
  routes: {
    "relaxed/:game": { load: () => pages().then((m) => m.SoloPage) },
    "relaxed/:game/:deal": { load: () => pages().then((m) => m.DealPage) },
    "race/:race/:seat/:move": { load: () => pages().then((m) => m.PlayAgainPage) },
  },
  slots: { home: { load: () => import("./Unfinished").then((m) => m.Unfinished) } },
};
