import type { Feature } from "../../ui/feature";
import { MyRooms } from "./room/MyRooms";
import { ReturnNotice } from "./room/ReturnNotice";
import { PlayPage, WatchPage } from "./room/RoomPage";
import { KeyPage } from "./watch/KeyPage";

export const play: Feature = {
  routes: {
    "r/:code": PlayPage,
    "r/:code/watch": WatchPage,
    "w/:pass": KeyPage,
    "ghost/:race/:seat": { load: () => import("./Challenge").then((m) => m.Challenge) },
  },
  slots: { home: MyRooms, banner: ReturnNotice },
};
