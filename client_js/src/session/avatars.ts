/** The avatars that players have chosen. Each is followed from the first time that a page shows it. */

import { signal } from "@preact/signals";
import type { Avatar } from "../protocol";
import { load, save } from "../storage";
import { session } from "./index";

const PER_REQUEST = 100;
/** This many are stored, so that familiar faces are right before the server answers. */
const REMEMBERED = 50;

const chosen = signal(load<Record<string, Avatar | null>>("avatars") ?? {});
/** The players that this socket follows, or is about to. */
const followed = new Set<string>();
const unsent: string[] = [];
let isListening = false;

function learn(avatars: Record<string, Avatar | null>): void {
  const entries = Object.entries({ ...chosen.peek(), ...avatars }).filter(([, avatar]) => avatar);
  chosen.value = Object.fromEntries(entries);
  save("avatars", Object.fromEntries(entries.slice(-REMEMBERED)));
}

function follow(): void {
  if (!isListening) {
    isListening = true;
    session.listen({
      // A new socket follows nobody. Whatever shows an avatar now renders again, and so asks again.
      enter() {
        followed.clear();
        unsent.length = 0;
        learn({});
      },
      receive: (message) => !Array.isArray(message) && message.type === "avatars" && learn(message.avatars),
    });
  }
  while (unsent.length) {
    const players = unsent.splice(0, PER_REQUEST);
    const reject = () => void players.map((id) => followed.delete(id));
    session.ask("follow_avatars", { players }, { resolve() {}, reject });
  }
}

/** A component that calls this renders again when the answer changes. */
export function chosenAvatar(player: string): Avatar | null | undefined {
  if (!followed.has(player)) {
    followed.add(player);
    if (unsent.push(player) === 1) queueMicrotask(follow);
  }
  return chosen.value[player];
}

export async function chooseAvatar(player: string, avatar: Avatar): Promise<void> {
  await session.request("choose_avatar", { avatar });
  learn({ [player]: avatar });
}
