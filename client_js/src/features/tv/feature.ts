import type { Feature } from "../../ui/feature";

export const tv: Feature = {
  routes: {
    "r/:code/tv": { load: () => import("./TvPage").then((m) => m.ByCode) },
    "w/:pass/tv": { load: () => import("./TvPage").then((m) => m.ByKey) },
  },
};
