import { CopyButton } from "./CopyButton";
import { keyNote } from "./keyNote";
import { useInvitation } from "./Reach";
import { toast } from "./toasts";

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
  const note = keyNote(line);
  // Closing the sheet rejects, and is no failure.
  const share = () =>
    navigator.share({ text: line }).then(
      () => note && toast(note),
      () => {},
    );
  return (
    <button type="button" class={look} onClick={share}>
      {children}
    </button>
  );
}
