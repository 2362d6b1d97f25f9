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
  leaderboards: { load: () => import("../pages/leaderboards/Leaderboards").then((m) => m.Leaderboards) },
  daily: { load: () => import("../pages/daily/Daily").then((m) => m.Daily) },
  "p/:player": { load: () => import("../pages/player/Player").then((m) => m.Player) },
  "race/:race": { load: () => import("../pages/replay/Replay").then((m) => m.Replay) },
  record: { load: () => import("../pages/record/RecordPage").then((m) => m.RecordPage) },
  rules: { load: () => import("../pages/guide/Guide").then((m) => m.Guide) },
};
