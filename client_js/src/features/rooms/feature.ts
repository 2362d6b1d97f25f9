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
    challenge: { load: () => import("./challenge/pages").then((m) => m.NewChallenge) },
    "ghost/:race/:seat": { load: () => import("./challenge/pages").then((m) => m.GhostChallenge) },
  },
  slots: { home: { load: () => import("./room/MyRooms").then((m) => m.MyRooms) }, banner: ReturnNotice },
};
