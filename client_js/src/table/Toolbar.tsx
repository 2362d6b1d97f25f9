import "./toolbar.css";
import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Dialog } from "../ui/Dialog";
import { Icon } from "./Icon";
import { boxStyle, type Geometry } from "./layout";
import { memo } from "./memo";

export type Command = "draw" | "undo" | "restart" | "hint" | "resign" | "settings";

interface Props {
  /** Where the tools lie, if they lie on the felt. */
  boxes: Geometry["tools"];
  locked: boolean;
  canUndo: boolean;
  /** Whether undo and restart are offered. */
  undo: boolean;
  hint: boolean;
  draw: boolean;
  resign: boolean;
  onCommand: (command: Command) => void;
}

const QUESTIONS = {
  restart: {
    title: t("Restart this deal?"),
    effect: t("The cards go back to how they were dealt. In a race, the clock keeps running."),
    action: t("Restart"),
  },
  resign: {
    title: t("Resign this race?"),
    effect: t("Your game ends here. You are placed by the furthest that your bar got."),
    action: t("Resign"),
  },
};

export const Toolbar = memo(({ boxes, locked, canUndo, undo, hint, draw, resign, onCommand }: Props) => {
  const [asking, ask] = useState<keyof typeof QUESTIONS | null>(null);
  const dismiss = () => ask(null);
  function confirm() {
    dismiss();
    if (asking) onCommand(asking);
  }
  return (
    <div class="toolbar">
      <div class="toolbar-seldom" style={boxes && boxStyle(boxes.seldom)}>
        <Tool command="settings" label={t("Settings")} disabled={false} onUse={onCommand} />
        {resign && <Tool command="resign" label={t("Resign")} disabled={locked} onUse={ask} />}
        {undo && <Tool command="restart" label={t("Restart")} disabled={locked || !canUndo} onUse={ask} />}
      </div>
      <div class="toolbar-often" style={boxes && boxStyle(boxes.often)}>
        {hint && <Tool command="hint" label={t("Hint")} disabled={locked} onUse={onCommand} />}
        {undo && <Tool command="undo" label={t("Undo")} disabled={locked || !canUndo} onUse={onCommand} />}
        {draw && <Tool command="draw" label={t("Draw")} disabled={locked} onUse={onCommand} />}
      </div>
      {asking && !locked && (
        <Dialog title={QUESTIONS[asking].title} onClose={dismiss}>
          <p>{QUESTIONS[asking].effect}</p>
          <div class="row">
            <button type="button" class="button primary" onClick={dismiss}>
              {t("Keep playing")}
            </button>
            <button type="button" class="button danger" onClick={confirm}>
              {QUESTIONS[asking].action}
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
});

interface ToolProps<Name> {
  command: Name;
  label: string;
  disabled: boolean;
  onUse: (command: Name) => void;
}

function Tool<Name extends Command>({ command, label, disabled, onUse }: ToolProps<Name>) {
  return (
    <button
      type="button"
      class={`toolbar-tool toolbar-${command}`}
      // A button that is disabled outright drops the focus, as Undo would at the first move.
      aria-disabled={disabled}
      // A click must not take the focus, or the space bar would press this again instead of drawing.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => disabled || onUse(command)}
    >
      <Icon name={command} />
      <span class="truncate">{label}</span>
    </button>
  );
}
