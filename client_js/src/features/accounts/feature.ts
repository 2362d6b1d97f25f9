import type { Feature } from "../../ui/feature";
import "./door/session";
import { Warnings } from "./Warnings";

export const accounts: Feature = {
  routes: { me: { load: () => import("./Me").then((m) => m.Me) } },
  slots: { banner: Warnings, results: { load: () => import("./FirstWin").then((m) => m.FirstWin) } },
};
