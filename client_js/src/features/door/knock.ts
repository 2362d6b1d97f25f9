import { addressOf } from "../../session/address";

/** Takes an invitation's key out of the address bar, where a stream or a screenshot would show it. */
export function takeKey(): string | undefined {
  const [whole, key] = /[#&]key=(\w+).*/.exec(location.hash) ?? [];
  if (whole) history.replaceState(history.state, "", location.href.slice(0, -whole.length));
  return key;
}

/** Has this device let in, by the passphrase or a key. Rejects with the server's answer if that is no. */
export async function knock(password: string): Promise<void> {
  const credentials = btoa(String.fromCharCode(...new TextEncoder().encode(`:${password}`)));
  // Not text: a header.
  const headers = { Authorization: `Basic ${credentials}` };
  const response = await fetch(addressOf("door"), { method: "POST", headers });
  if (!response.ok) throw await response.json();
}

export const isInside = async (): Promise<boolean> =>
  (await (await fetch(addressOf("door"))).json()).inside !== false;
