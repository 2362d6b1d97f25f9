import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Confirm, type Question } from "./Dialog";
import { showError } from "./toasts";

interface Props {
  /** If it returns a promise, the button is busy until that settles, and a rejection is shown as a toast. */
  run: () => unknown;
  /** Asked before `run`. */
  confirm?: Question | false;
  /** Classes beside `button`. */
  class?: string;
  label?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A button for something that takes time or can fail. A double tap acts once. */
export function ActionButton({ run, confirm, class: className = "", label, disabled, children }: Props) {
  const [step, setStep] = useState<"idle" | "asking" | "busy">("idle");
  // A second tap can come before the next render.
  const running = useRef(false);
  const act = async () => {
    running.current = true;
    setStep("busy");
    await (async () => run())().catch(showError);
    running.current = false;
    setStep("idle");
  };
  const press = () => running.current || (confirm ? setStep("asking") : act());
  return (
    <>
      <button
        type="button"
        class={`button ${className}`}
        aria-label={label}
        aria-busy={step === "busy"}
        data-once
        disabled={disabled}
        onClick={press}
      >
        {children}
      </button>
      {step === "asking" && confirm && (
        <Confirm action={children} {...confirm} onConfirm={act} onClose={() => setStep("idle")} />
      )}
    </>
  );
}
