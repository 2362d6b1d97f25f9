import { CopyButton } from "./CopyButton";
import { useInvitation } from "./Reach";

/** A ready-made line and its link, for the device's share sheet or else its clipboard. */
export function ShareButton({ text, path, children }: { text: string; path: string; children: string }) {
  const line = `${text}\n${useInvitation(path)}`;
  if (!navigator.share) {
    return (
      <CopyButton text={line} class="button small">
        {children}
      </CopyButton>
    );
  }
  // Closing the sheet rejects, and is no failure.
  return (
    <button
      type="button"
      class="button small"
      onClick={() => navigator.share({ text: line }).catch(() => {})}
    >
      {children}
    </button>
  );
}
