import type { Feature } from "../../ui/feature";

export const times: Feature = {
  routes: { "race/:race/time": { load: () => import("./TimePage").then((m) => m.TimePage) } },
  slots: { career: { load: () => import("./WinningTimes").then((m) => m.WinningTimes) } },
};
