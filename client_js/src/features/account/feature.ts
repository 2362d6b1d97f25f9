import type { Feature } from "../../ui/feature";

export const account: Feature = {
  routes: { me: { load: () => import("./Me").then((m) => m.Me) } },
};
