import type { Feature } from "../../ui/feature";

export const replay: Feature = {
  routes: { "race/:race": { load: () => import("./Replay").then((m) => m.Replay) } },
};
