import { load, save } from "../../storage";

const HEIGHT = "waiting-height";

export const rememberHeight = (panel: HTMLElement | null) => save(HEIGHT, panel?.offsetHeight ?? null);

/** Holds the room that the list took last time, so that its arrival does not move a button under a thumb. */
export function Placeholder() {
  const height = load<number>(HEIGHT);
  return height ? <div style={{ height: `${height}px` }} /> : null;
}
