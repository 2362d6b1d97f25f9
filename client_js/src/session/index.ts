/** This page's session. It opens a socket only when something needs one. */

import { addressOf } from "./address";
import { type Identity, Session } from "./session";
import { kept } from "./storage";

export { addressOf } from "./address";

export const session = new Session(
  addressOf("ws").replace("http", "ws"),
  kept<Identity | null>("identity", null),
);

for (const event of ["online", "offline", "pageshow"]) addEventListener(event, () => session.wake());
document.addEventListener("visibilitychange", () => document.hidden || session.wake());

// The seat and any unsent moves are kept, so a reload costs the player nothing.
session.outdated.subscribe((outdated) => outdated && location.reload());
