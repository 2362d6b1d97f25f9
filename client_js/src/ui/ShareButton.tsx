import { CopyButton } from "./CopyButton";
import { useInvitation } from "./Reach";

interface Props {
  text: string;
  path: string;
  class?: string;
  children: string;
}

/** A ready-made line and its link, for the device's share sheet or else its clipboard. */
export function ShareButton({ text, path, class: look = "button small", children }: Props) {
  const line = `${text}\n${useInvitation(path)}`;
  if (!navigator.share) {
    return (
      <CopyButton text={line} class={look}>
        {children}
      </CopyButton>
    );
  }
  // Closing the sheet rejects, and is no failure.
  return (
    <button type="button" class={look} onClick={() => navigator.share({ text: line }).catch(() => {})}>
      {children}
    </button>
  );
}
