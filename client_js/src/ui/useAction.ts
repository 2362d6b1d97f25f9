import { useRef, useState } from "preact/hooks";
import { report } from "./toasts";

/** A button's props, such that a double tap acts once and a refusal is shown. */
export function useAction(act: () => Promise<unknown>) {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  const onClick = async () => {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    await act().catch(report);
    running.current = false;
    setBusy(false);
  };
  return { "aria-busy": busy, onClick };
}
