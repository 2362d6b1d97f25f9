/** The ways into a room. */

import { useContext } from "preact/hooks";
import { t } from "../../../i18n";
import type { Settings } from "../../../protocol";
import { GAMES, type GameId } from "../../../rules";
import { session } from "../../../session";
import { newNonce } from "../../../session/refusals";
import { stored } from "../../../storage";
import { Features } from "../../../ui/feature";
import { needName } from "../../../ui/NamePrompt";
import { usualSettings } from "../../../ui/preferences";
import { GAME_IDS, match, navigate } from "../../../ui/router";
import { TextForm } from "../../../ui/TextForm";
import { guestName } from "./guests";
import { readInvitation } from "./invites";

/** Whether to keep room codes off the screen, the address bar included. */
export const streamerMode = stored("streamer", false);

/** Stands in the address for the code, which then travels in the history entry. */
export const HIDDEN = "hidden";

export interface Entry {
  code: string;
  watch?: boolean;
  /** Skips the lobby before the room's first race. */
  ready?: boolean;
}

export function enterRoom(entry: Entry, replace = false): void {
  const shown = streamerMode.peek() ? HIDDEN : encodeURIComponent(entry.code);
  navigate(`r/${shown}${entry.watch ? "/watch" : ""}`, { replace, state: entry });
}

interface Plan {
  settings: Partial<Settings>;
  ghost?: { race: string; seat: number };
}

export async function createRoom(plan: Plan, { ready = false } = {}): Promise<void> {
  // A game alone starts with one click. Someone who has just lost a name is asked, and may restore it.
  if (ready && !session.player.peek() && !session.identityError.peek())
    await session.signIn({ name: guestName() });
  if (!(await needName())) return;
  try {
    const chosen = ready || plan.ghost ? plan.settings : { ...usualSettings.peek(), ...plan.settings };
    const difficulty = GAMES[chosen.game ?? (GAME_IDS[0] as GameId)].defaultDifficulty;
    // A room is listed for strangers only if its host has asked for that.
    const settings = { public: false, ...(!plan.ghost && { difficulty }), ...chosen };
    const { code } = await session.request("create", { ...plan, settings, once: newNonce() });
    enterRoom({ code, ready });
  } catch (error) {
    // The server may just have turned away a name that it no longer knows.
    if (session.player.peek()) throw error;
    await createRoom(plan, { ready });
  }
}

export function CodeForm({ initial }: { initial?: string }) {
  const patterns = useContext(Features).flatMap(({ routes }) => Object.keys(routes));
  const open = async (typed: string) => {
    const invitation = readInvitation(typed, (path) => patterns.some((pattern) => match(pattern, path)));
    if ("page" in invitation) navigate(invitation.page);
    else if (invitation.code) enterRoom(invitation);
    else throw new Error(t("Type the room’s code, or paste its link."));
  };
  return (
    <TextForm
      label={t("Room code or link")}
      placeholder={t("Code or link")}
      action={t("Join")}
      initial={initial}
      onSubmit={open}
    />
  );
}
