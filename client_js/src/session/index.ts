/** This page's session. It opens a socket only when something needs one. */

import { computed, effect } from "@preact/signals";
import type { Remembered } from "../protocol";
import { addressOf } from "./address";
import { type Identity, Session } from "./session";
import { kept } from "./storage";

export { addressOf } from "./address";

export const session = new Session(
  addressOf("ws").replace("http", "ws"),
  kept<Identity | null>("identity", null),
);

/** Makes a request over HTTP this player's. The cookie would too, but it may be blocked or not set yet. */
export function asViewer(): RequestInit {
  const token = session.identity.peek()?.token;
  // Not text: a header.
  return token ? { headers: { Authorization: `Bearer ${token}` } } : {};
}

// Safari erases what a script has stored after 7 days away, but not a cookie that the server has set.
const accepted = computed(() => session.state.value === "online" && session.identity.value?.token);
let inCookie: string | undefined;
effect(() => {
  if (!accepted.value || accepted.value === inCookie) return;
  inCookie = accepted.value;
  fetch(addressOf("session"), { method: "POST", keepalive: true, ...asViewer() }).catch(() => {
    inCookie = undefined;
  });
});

/** Brings back, from the cookie, a player whom this browser's storage has lost. */
export async function recallPlayer(): Promise<void> {
  if (session.identity.peek()) return;
  const { player, token }: Partial<Remembered> = await fetch(addressOf("session"))
    .then((response) => response.json())
    .catch(() => ({}));
  if (player && token) session.identity.value ??= { ...player, token, recovery: null };
}

for (const event of ["online", "offline", "pageshow"]) addEventListener(event, () => session.wake());
document.addEventListener("visibilitychange", () => document.hidden || session.wake());

// The seat and any unsent moves are kept, so a reload costs the player nothing.
session.outdated.subscribe((outdated) => outdated && location.reload());
