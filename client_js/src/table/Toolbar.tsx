import "./toolbar.css";
import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Dialog } from "../ui/Dialog";
import { Icon, type IconName } from "./Icon";
import { boxStyle, type Geometry } from "./layout";

/** A tool whose action is undefined is not offered. */
interface Props {
  /** Where the tools lie, if they lie on the felt. */
  boxes: Geometry["tools"];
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
  restart: {
    title: t("Restart this deal?"),
    effect: t("The cards go back to how they were dealt. In a race, the clock keeps running."),
    action: t("Restart"),
  },
  resign: {
    title: t("Resign this race?"),
    effect: t("Your game ends here. You keep your place by the most cards you had on the foundations."),
    action: t("Resign"),
  },
};

export function Toolbar(props: Props) {
  const { boxes, locked, canUndo, onDraw, onUndo, onRestart, onHint, onResign, onSettings } = props;
  const [asking, ask] = useState<keyof typeof QUESTIONS | null>(null);
  const dismiss = () => ask(null);
  function confirm() {
    dismiss();
    (asking === "restart" ? onRestart : onResign)?.();
  }
  return (
    <div class="toolbar">
      <div class="toolbar-seldom" style={boxes && boxStyle(boxes.seldom)}>
        <Tool icon="settings" label={t("Settings")} disabled={false} onUse={onSettings} />
        {onResign && <Tool icon="resign" label={t("Resign")} disabled={locked} onUse={() => ask("resign")} />}
        {onRestart && (
          <Tool
            icon="restart"
            label={t("Restart")}
            disabled={locked || !canUndo}
            onUse={() => ask("restart")}
          />
        )}
      </div>
      <div class="toolbar-often" style={boxes && boxStyle(boxes.often)}>
        {onHint && <Tool icon="hint" label={t("Hint")} disabled={locked} onUse={onHint} />}
        {onUndo && <Tool icon="undo" label={t("Undo")} disabled={locked || !canUndo} onUse={onUndo} />}
        <Tool icon="draw" label={t("Draw")} disabled={locked} onUse={onDraw} />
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
      // A button that is disabled outright drops the focus, as Undo would at the first move.
      aria-disabled={disabled}
      // A click must not take the focus, or the space bar would press this again instead of drawing.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => disabled || onUse()}
    >
      <Icon name={icon} />
      <span class="truncate">{label}</span>
    </button>
  );
}
