import type { Feature } from "../../ui/feature";
import { Warnings } from "./Warnings";

export const account: Feature = {
  routes: { me: { load: () => import("./Me").then((m) => m.Me) } },
  slots: { banner: Warnings, results: { load: () => import("./FirstWin").then((m) => m.FirstWin) } },
};
