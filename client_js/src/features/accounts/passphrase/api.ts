import type { DoorState } from "../../../protocol";
import { addressOf, KEY } from "../../../session/address";

/** Takes an invitation's key out of the address bar, where a stream or a screenshot would show it. */
export function takeKey(): string | undefined {
  const [whole, key] = KEY.exec(location.hash) ?? [];
  if (whole) history.replaceState(history.state, "", location.href.slice(0, -whole.length));
  return key;
}

/**
 * Has this device let in, by the passphrase or a key, or with neither renews its cookie.
 * Rejects with the server's answer if that is no.
 */
export async function requestEntry(password?: string): Promise<void> {
  // Not text: a header.
  const headers: HeadersInit = password ? { "Samedeal-Passphrase": encodeURIComponent(password) } : {};
  const response = await fetch(addressOf("door"), { method: "POST", headers });
  if (!response.ok) throw await response.json();
}

export const readAccess = async (): Promise<DoorState> => (await fetch(addressOf("door"))).json();
