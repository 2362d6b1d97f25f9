/** Shows pushes. It answers no request and keeps no cache, so it cannot serve stale code. */

import { locale, t } from "../../i18n";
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

/** A window that is elsewhere is left there, since it may be in a race. */
async function show(address: string): Promise<unknown> {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.find(({ url }) => url === address)?.focus() ?? self.clients.openWindow(address);
}
