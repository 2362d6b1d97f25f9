import type { Feature } from "../../ui/feature";
import { PlayPage, WatchPage } from "./room/RoomPage";
import { ReturnNotice } from "./room/visits";

export const rooms: Feature = {
  routes: {
    "r/:code": PlayPage,
    "r/:code/watch": WatchPage,
    "w/:pass": { load: () => import("./watch/KeyPage").then((m) => m.KeyPage) },
    "r/:code/tv": { load: () => import("./tv/TvScreen").then((m) => m.ByCode) },
    "w/:pass/tv": { load: () => import("./tv/TvScreen").then((m) => m.ByKey) },
    "ghost/:race/:seat": { load: () => import("./Challenge").then((m) => m.Challenge) },
  },
  slots: { home: { load: () => import("./room/MyRooms").then((m) => m.MyRooms) }, banner: ReturnNotice },
};
