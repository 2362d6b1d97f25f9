import { session } from "../../session";
import type { Feature } from "../../ui/feature";
import { isInside, takeKey } from "./knock";

const ASK_EVERY_MS = 2000;

takeKey();

// Only a server with a door turns robots away.
// A browser does not say why a socket was refused. If this device has been shut out, a reload shows the door.
if (document.querySelector("meta[name=robots]")) {
  setInterval(async () => {
    if (session.state.peek() === "offline" && !(await isInside().catch(() => true))) location.reload();
  }, ASK_EVERY_MS);
}

export const door: Feature = { routes: {} };
