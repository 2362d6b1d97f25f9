import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removal, hands the focus back to where it was.
    return () => element?.close();
  }, []);
  // WebKit has no `closedby`. The contents fill the dialog, so only its backdrop is ever the target.
  const pressedOutside = useRef(false);
  const press = ({ target }: Event) => {
    pressedOutside.current = target === dialog.current;
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape cancels it
    <dialog
      ref={dialog}
      class="dialog"
      aria-labelledby={heading}
      onCancel={onClose}
      onPointerDown={press}
      onClick={({ target }) => pressedOutside.current && target === dialog.current && onClose()}
    >
      <div class="stack">
        <header class="row spread">
          <h2 id={heading}>{title}</h2>
          <button type="button" class="button quiet" aria-label={t("Close")} onClick={onClose}>
            ✕
          </button>
        </header>
        {children}
      </div>
    </dialog>
  );
}

export interface Question {
  title: string;
  text: ComponentChildren;
  /** The label of the button that says yes. */
  action?: ComponentChildren;
  /** The label of the button that says no. */
  cancel?: string;
}

interface ConfirmProps extends Question {
  onConfirm: () => void;
  onClose: () => void;
}

/** A dialog that asks before an action that cannot be undone. */
export function Confirm({ title, text, action, cancel = t("Cancel"), onConfirm, onClose }: ConfirmProps) {
  const confirm = () => {
    onClose();
    onConfirm();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{text}</p>
      <div class="row">
        <button type="button" class="button" onClick={onClose}>
          {cancel}
        </button>
        <button type="button" class="button danger" onClick={confirm}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
