import type { Feature } from "../../ui/feature";

export const analysis: Feature = {
  routes: {
    "race/:race": { load: () => import("./replay/Replay").then((m) => m.Replay) },
    "race/:race/time": { load: () => import("./times/TimePage").then((m) => m.TimePage) },
    record: { load: () => import("./record/RecordPage").then((m) => m.RecordPage) },
  },
};
