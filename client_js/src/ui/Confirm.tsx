import type { ComponentChildren } from "preact";
import { t } from "../i18n";
import { Dialog } from "./Dialog";

export interface Question {
  title: string;
  text: ComponentChildren;
  /** The label of the button that says yes. */
  action?: ComponentChildren;
}

interface Props extends Question {
  onConfirm: () => void;
  onClose: () => void;
}

/** A dialog that asks before an action that cannot be undone. */
export function Confirm({ title, text, action, onConfirm, onClose }: Props) {
  const confirm = () => {
    onClose();
    onConfirm();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{text}</p>
      <div class="row">
        <button type="button" class="button" onClick={onClose}>
          {t("Cancel")}
        </button>
        <button type="button" class="button danger" onClick={confirm}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
