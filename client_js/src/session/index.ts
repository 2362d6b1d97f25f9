/** This page's session. It opens a socket only when something needs one. */

import { computed, effect } from "@preact/signals";
import type { Remembered, SessionKept } from "../protocol";
import { stored } from "../storage";
import { addressOf } from "./address";
import { Identities, type Identity, type SavedIdentity } from "./identities";
import { Session } from "./session";

export { addressOf } from "./address";

// Made first, so that it has caught up with another tab before the current identity does.
const saved = stored<readonly SavedIdentity[]>("identities", []);

export const identities = new Identities(
  stored<Identity | null>("identity", null),
  saved,
  stored<string | null>("recovery-nonce", null),
);

export const session = new Session(addressOf("ws").replace("http", "ws"), identities);

/**
 * Makes an HTTP request as a player. The cookie would too, but it may be blocked or not set yet.
 * The Authorization header is left to the browser, since a proxy may ask for a password of its own.
 */
export function asViewer(token = identities.current.peek()?.token): RequestInit {
  return token ? { headers: { "Samedeal-Token": token } } : {};
}

const fetchSession = (init?: RequestInit): Promise<Partial<Remembered & SessionKept>> =>
  fetch(addressOf("session"), init)
    .then((response) => response.json())
    .catch(() => ({}));

// Safari erases what a script has stored after 7 days away, but not a cookie that the server has set.
const acceptedToken = computed(() => session.state.value === "online" && identities.current.value?.token);
let inCookie: string | undefined;
effect(() => {
  if (!acceptedToken.value || acceptedToken.value === inCookie) return;
  inCookie = acceptedToken.value;
  fetchSession({ method: "POST", keepalive: true, ...asViewer() }).then(({ player, replaced }) => {
    if (!player) inCookie = undefined;
    if (replaced) identities.saveToken(replaced);
  });
});

/** The identity that the server gives for a token, or without one for the cookie. */
export async function identify(savedToken?: string): Promise<Identity | undefined> {
  const { player, token } = await fetchSession(savedToken ? asViewer(savedToken) : {});
  return player && token ? { ...player, token, recovery: null } : undefined;
}

/** The newest identity that the server once refused and now accepts. */
export async function findAccepted(): Promise<Identity | undefined> {
  const refused = saved.peek().filter(({ refused }) => refused);
  const found = await Promise.all(refused.map(({ token }) => identify(token)));
  const index = found.findIndex(Boolean);
  return found[index] && { ...found[index], recovery: refused[index]?.recovery ?? null };
}

/** Signs a browser that has no player back in: by the cookie, or else as a player who is accepted again. */
export async function restorePlayer(): Promise<void> {
  if (identities.current.peek()) return;
  const identity = (await identify()) ?? (await findAccepted());
  if (identity && !identities.current.peek()) identities.use(identity);
}

// When the real data is put back, a name that was picked meanwhile is refused, and the earlier one works again.
session.identityError.subscribe((reason) => reason && queueMicrotask(restorePlayer));

for (const event of ["online", "offline", "pageshow"]) addEventListener(event, () => session.wake());
document.addEventListener("visibilitychange", () => document.hidden || session.wake());

// The seat and any unsent moves are kept, so a reload costs the player nothing.
session.outdated.subscribe((outdated) => outdated && location.reload());
