import { session } from "../../session";
import { stored } from "../../storage";

/** The players on this device who are in a club. It lets the home page take its shape before any reply. */
const members = stored<string[]>("club-members", []);

/** The pixels that the clubs took on the home page last time. */
export const clubsHeight = stored<number | null>("clubs-height", null);

export const isInAClub = (): boolean => members.value.includes(session.player.value?.id ?? "");

export function noteMembership(isMember: boolean): void {
  const me = session.player.value?.id;
  if (!me || isMember === isInAClub()) return;
  members.value = isMember ? [...members.value, me] : members.value.filter((id) => id !== me);
}
