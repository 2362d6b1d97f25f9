/** Shows pushes. It answers no request and keeps no cache, so it cannot serve stale code. */

import { decode, encode } from "@msgpack/msgpack";
import { locale, t } from "../../i18n";
import { type PushKey, type Remembered, type Request, SUBPROTOCOL } from "../../protocol";
import { type Notice, wordsOf } from "./words";

/** What we use of a service worker's scope. TypeScript's own types for it clash with the page's. */
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: {
    matchAll(query: object): Promise<{ url: string; focus(): Promise<unknown> }[]>;
    openWindow(url: string): Promise<unknown>;
  };
  skipWaiting(): void;
  addEventListener<Fields>(
    type: string,
    listener: (event: Fields & { waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
};

const addressOf = (path: string) => new URL(path, self.registration.scope).href;

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener<{ data: { json(): Notice } }>("push", (event) => {
  const notice = event.data.json();
  const words = wordsOf(notice);
  const options = {
    body: words?.detail ?? "",
    lang: locale,
    icon: addressOf("icon-192.png"),
    data: addressOf(notice.path),
    // A last call takes the place of its round's announcement, and rings again.
    tag: notice.path,
    renotify: true,
  };
  event.waitUntil(self.registration.showNotification(words?.title ?? t("Same Deal"), options));
});

self.addEventListener<{ notification: Notification }>("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(resubscribe()));

/** The browser has replaced its subscription, perhaps with no page open. The cookie says whose it is. */
async function resubscribe(): Promise<void> {
  const read = async (path: string) => (await fetch(addressOf(path))).json();
  const [{ token }, { key }]: [Remembered, PushKey] = await Promise.all([read("session"), read("api/push")]);
  if (!token) return;
  const made = await self.registration.pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: key,
  });
  const { endpoint = "", keys: { p256dh = "", auth = "" } = {} } = made.toJSON();
  const requests: Request[] = [
    { type: "hello", id: 1, token },
    { type: "subscribe_push", id: 2, endpoint, p256dh, auth, site: location.hostname },
  ];
  const socket = new WebSocket(addressOf("ws").replace("http", "ws"), SUBPROTOCOL);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    for (const request of requests) socket.send(encode(request));
  };
  socket.onmessage = ({ data }) => (decode(data) as { id?: number }).id === 2 && socket.close();
  await new Promise((resolve) => socket.addEventListener("close", resolve));
}

/** A window that is elsewhere is left there, since it may be in a race. */
async function show(address: string): Promise<unknown> {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.find(({ url }) => url === address)?.focus() ?? self.clients.openWindow(address);
}
