import type { Feature } from "../../ui/feature";

export const record: Feature = {
  routes: { record: { load: () => import("./RecordPage").then((m) => m.RecordPage) } },
};
