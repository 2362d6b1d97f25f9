import type { Feature } from "../../ui/feature";

export const home: Feature = {
  routes: {
    "": { load: () => import("./Home").then((m) => m.Home) },
    practise: { load: () => import("./Practise").then((m) => m.Practise) },
  },
};
