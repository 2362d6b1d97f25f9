import type { ComponentType } from "preact";
import { Home } from "../features/home/Home";
import { PlayPage, WatchPage } from "../features/play/room/RoomPage";
import { KeyPage } from "../features/play/watch/KeyPage";

/** A page's props are the `:names` in its pattern. */
type Page = ComponentType<never>;

/** Pages that every player needs come with the first load; the rest come when they are opened. */
export const ROUTES: Record<string, Page | { load: () => Promise<Page> }> = {
  "": Home,
  "r/:code": PlayPage,
  "r/:code/watch": WatchPage,
  "w/:pass": KeyPage,
  me: { load: () => import("../features/account/Me").then((m) => m.Me) },
  "ghost/:race/:seat": { load: () => import("../features/play/Challenge").then((m) => m.Challenge) },
  leaderboards: { load: () => import("../features/leaderboards/Leaderboards").then((m) => m.Leaderboards) },
  daily: { load: () => import("../features/daily/Daily").then((m) => m.Daily) },
  "p/:player": { load: () => import("../features/player/Player").then((m) => m.Player) },
  "race/:race": { load: () => import("../features/replay/Replay").then((m) => m.Replay) },
  record: { load: () => import("../features/record/RecordPage").then((m) => m.RecordPage) },
  rules: { load: () => import("../features/guide/Guide").then((m) => m.Guide) },
};
