import { computed } from "@preact/signals";
import { stored } from "../../storage";

/** A socket follows ten, and the page may need one more for a bracket. */
const MOST = 9;

/** Ids with spaces between them. */
const ids = stored<string | null>("tournament", null);

/** The tournaments that this player is in, whose stages fetch them from whatever page they are on. */
export const entered = computed(() => ids.value?.split(" ") ?? []);

export function setEntered(id: string, isIn: boolean): void {
  const now = entered.peek();
  if (now.includes(id) === isIn) return;
  ids.value = (isIn ? [...now, id].slice(-MOST) : now.filter((other) => other !== id)).join(" ") || null;
}
