import { signal } from "@preact/signals";

const SHOWN_MS = 5000;
const shown = signal<{ text: string } | null>(null);

/** Says something briefly, over whatever page is open. */
export function toast(text: string): void {
  const mine = { text };
  shown.value = mine;
  setTimeout(() => {
    if (shown.peek() === mine) shown.value = null;
  }, SHOWN_MS);
}

/** For `catch`: tells the player why what they asked for did not happen. */
export const showError = (error: Error): void => toast(error.message);

export function Toasts() {
  return (
    <div role="status">
      {shown.value && (
        // A popover lies above even a modal dialog.
        <p key={shown.value} class="toast" popover="manual" ref={(element) => element?.showPopover?.()}>
          {shown.value.text}
        </p>
      )}
    </div>
  );
}
