import { session } from "../../session";
import { stored } from "../../storage";
import { toast } from "../../ui/toasts";
import { playingAs } from "../../ui/words";

/** The player who, on this device, has seen their recovery code or been offered it. */
export const toldOfCode = stored<string | null>("told-of-code", null);

export function noteToldOfCode(): void {
  toldOfCode.value = session.player.peek()?.id ?? null;
}

export const sayWho = (): void => toast(playingAs(session.player.peek()?.name));

export const restore = (recovery: string): Promise<void> =>
  session.signIn({ recovery }).then(noteToldOfCode).then(sayWho);
