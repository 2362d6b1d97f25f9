import type { Feature } from "../../ui/feature";

export const admin: Feature = {
  routes: { admin: { load: () => import("./Admin").then((m) => m.Admin) } },
  slots: { account: { load: () => import("./OwnerLink").then((m) => m.OwnerLink) } },
};
