import type { Feature } from "../../ui/feature";
import { Home } from "./Home";

export const home: Feature = {
  routes: { "": Home },
};
