import type { Feature } from "../../ui/feature";

export const player: Feature = {
  routes: { "p/:player": { load: () => import("./Player").then((m) => m.Player) } },
};
