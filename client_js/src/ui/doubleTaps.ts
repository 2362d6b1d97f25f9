const SOON_MS = 350;
const NEAR_PX = 12;

/** A dialog is the target only of a click on its backdrop. */
const controlOf = (target: EventTarget | null) =>
  target instanceof Element ? target.closest("a, button, label, summary, dialog") : null;

/**
 * Keeps the second half of a double tap from pressing whatever the first half has brought under the finger, and from
 * pressing a control with `data-once` again.
 */
export function ignoreDoubleTaps(): void {
  let touched = false;
  let last: { click: MouseEvent; control: Element | null } | undefined;
  const noteTouch = ({ pointerType }: PointerEvent) => {
    touched = pointerType === "touch";
  };
  const isDoubleTap = (first: MouseEvent, second: MouseEvent) =>
    // Not every browser raises `detail` for a second tap, so taps are timed. It is 0 for a key press.
    (second.detail > 1 || (touched && second.detail > 0 && second.timeStamp - first.timeStamp < SOON_MS)) &&
    Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) <= NEAR_PX;
  const filterClick = (click: MouseEvent) => {
    const control = controlOf(click.target);
    const repeats = control === last?.control && !control?.hasAttribute("data-once");
    if (last && !repeats && isDoubleTap(last.click, click)) {
      click.preventDefault();
      click.stopImmediatePropagation();
    } else last = { click, control };
  };
  // Its press would also move the focus, and select a word.
  const filterPress = (press: MouseEvent) => {
    if (last && controlOf(press.target) !== last.control && isDoubleTap(last.click, press))
      press.preventDefault();
  };
  addEventListener("mousedown", filterPress, true);
  addEventListener("pointerdown", noteTouch, true);
  addEventListener("click", filterClick, true);
}
