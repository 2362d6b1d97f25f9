import type { ComponentType } from "preact";
import { Home } from "../home/Home";
import { PlayPage, WatchPage } from "../room/RoomPage";
import { KeyPage } from "../watch/KeyPage";

/** A page's props are the `:names` in its pattern. */
type Page = ComponentType<never>;

/** Pages that every player needs come with the first load; the rest come when they are opened. */
export const ROUTES: Record<string, Page | { load: () => Promise<Page> }> = {
  "": Home,
  "r/:code": PlayPage,
  "r/:code/watch": WatchPage,
  "w/:pass": KeyPage,
  me: { load: () => import("../me/Me").then((m) => m.Me) },
  "ghost/:race/:seat": { load: () => import("../home/Challenge").then((m) => m.Challenge) },
};
