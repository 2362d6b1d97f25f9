import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { Icon, type IconName } from "./Icon";

/** A tool whose action is undefined is not offered. */
interface Props {
  locked: boolean;
  canUndo: boolean;
  onDraw: () => void;
  onUndo: (() => void) | undefined;
  onRestart: (() => void) | undefined;
  onHint: (() => void) | undefined;
  onResign: (() => void) | undefined;
  onSettings: () => void;
}

const QUESTIONS = {
  Restart: [
    "Restart this deal?",
    "The cards go back to how they were dealt. In a race, the clock keeps running.",
  ],
  Resign: [
    "Resign this race?",
    "Your game ends here. You keep your place by the most cards you had on the foundations.",
  ],
} as const;

export function Toolbar({ locked, canUndo, onDraw, onUndo, onRestart, onHint, onResign, onSettings }: Props) {
  const [asking, ask] = useState<keyof typeof QUESTIONS | null>(null);
  const dismiss = () => ask(null);
  function confirm() {
    dismiss();
    (asking === "Restart" ? onRestart : onResign)?.();
  }
  return (
    <div class="toolbar">
      <Tool icon="settings" label="Settings" disabled={false} onUse={onSettings} />
      {onResign && <Tool icon="resign" label="Resign" disabled={locked} onUse={() => ask("Resign")} />}
      {onRestart && (
        <Tool icon="restart" label="Restart" disabled={locked || !canUndo} onUse={() => ask("Restart")} />
      )}
      {onHint && <Tool icon="hint" label="Hint" disabled={locked} onUse={onHint} />}
      {onUndo && <Tool icon="undo" label="Undo" disabled={locked || !canUndo} onUse={onUndo} />}
      <Tool icon="draw" label="Draw" disabled={locked} onUse={onDraw} />
      {asking && !locked && (
        <Dialog title={QUESTIONS[asking][0]} onClose={dismiss}>
          <p>{QUESTIONS[asking][1]}</p>
          <div class="row">
            <button type="button" class="button primary" onClick={dismiss}>
              Keep playing
            </button>
            <button type="button" class="button danger" onClick={confirm}>
              {asking}
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

interface ToolProps {
  icon: IconName;
  label: string;
  disabled: boolean;
  onUse: () => void;
}

function Tool({ icon, label, disabled, onUse }: ToolProps) {
  return (
    <button
      type="button"
      class={`toolbar-tool toolbar-${icon}`}
      disabled={disabled}
      // A click must not take the focus, or the space bar would press this again instead of drawing.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => onUse()}
    >
      <Icon name={icon} />
      {label}
    </button>
  );
}
