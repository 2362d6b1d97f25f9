/** This browser's subscription to Web Push. */

import { language, t } from "../../i18n";
import { addressOf, session } from "../../session";
import { getJson, route } from "../../session/api";
import { stored } from "../../storage";
import workerAddress from "./service-worker?worker&url";

/** The player whose pushes come here. They follow whoever is playing in this browser. */
export const pushingFor = stored<string | null>("push", null);

/** Why this browser cannot get pushes, if it cannot. */
export function pushProblem(): string | null {
  if (!isSecureContext)
    return t("This site cannot send notifications, because its address is not a secure one.");
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    // Only Safari has this property, and on a phone it pushes only to installed sites.
    return "standalone" in navigator
      ? t("To get notifications, add this site to your Home Screen.")
      : t("This browser cannot get notifications.");
  }
  return Notification.permission === "denied" ? t("This browser blocks notifications from this site.") : null;
}

/** Rejects with a message for the player. Closing the browser's question is no failure. */
export async function turnOn(): Promise<void> {
  if ((await Notification.requestPermission()) === "granted") await subscribe();
}

export async function turnOff(): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration(addressOf(""));
  const subscription = await registration?.pushManager.getSubscription();
  const ours = pushingFor.peek() === session.player.peek()?.id;
  pushingFor.value = null;
  await subscription?.unsubscribe();
  if (subscription && ours) await session.request("unsubscribe_push", { endpoint: subscription.endpoint });
}

/** Browsers change their endpoints, servers are restored from backups, and the player or the language may change. */
export async function renewPush(): Promise<void> {
  if (!pushProblem()) await (Notification.permission === "granted" ? subscribe() : turnOff());
}

async function subscribe(): Promise<void> {
  const { key } = await getJson(route("api/push", {}));
  const { endpoint = "", keys: { p256dh = "", auth = "" } = {} } = await subscription(key).catch(() => {
    throw new Error(t("This browser could not set up notifications."));
  });
  const previous_player = pushingFor.peek();
  await session.request("subscribe_push", {
    endpoint,
    p256dh,
    auth,
    site: location.hostname,
    previous_player,
  });
  pushingFor.value = session.player.peek()?.id ?? null;
}

async function subscription(applicationServerKey: string): Promise<PushSubscriptionJSON> {
  // The worker's address tells it the language. A new address keeps the subscription.
  await navigator.serviceWorker.register(`${workerAddress}?language=${language}`);
  const { pushManager } = await navigator.serviceWorker.ready;
  const ask = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const made = await ask().catch(async (error) => {
    // This means that it has a subscription under another key.
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return ask();
  });
  return made.toJSON();
}
