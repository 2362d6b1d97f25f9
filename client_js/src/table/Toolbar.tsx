import "./toolbar.css";
import { useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import type { GameId } from "../rules";
import { Icon } from "./Icon";
import { boxStyle, type Geometry } from "./layout";
import { Menu } from "./Menu";
import { memo } from "./memo";
import { hasStock } from "./piles";

export type Command = "draw" | "undo" | "restart" | "hint" | "resign" | "settings";

interface Props {
  /** Where the tools lie, if they lie on the felt. */
  box: Geometry["tools"];
  locked: boolean;
  canUndo: boolean;
  /** Whether undo and restart are offered. */
  undo: boolean;
  hint: boolean;
  game: GameId;
  resign: boolean;
  onlyTry: boolean;
  onCommand: (command: Command) => void;
}

export const Toolbar = memo((props: Props) => {
  const { box, locked, canUndo, undo, hint, game, resign, onlyTry, onCommand } = props;
  const bar = useRef<HTMLDivElement>(null);
  const [menuAt, setMenuAt] = useState<DOMRect>();
  const openMenu = () => setMenuAt(bar.current?.firstElementChild?.getBoundingClientRect());
  return (
    <>
      <div ref={bar} class="toolbar" style={box && boxStyle(box)}>
        <Tool command="menu" label={t("Menu")} disabled={false} onUse={openMenu} />
        {hint && <Tool command="hint" label={t("Hint")} disabled={locked} onUse={onCommand} />}
        {undo && <Tool command="undo" label={t("Undo")} disabled={locked || !canUndo} onUse={onCommand} />}
        {hasStock(game) && <Tool command="draw" label={t("Draw")} disabled={locked} onUse={onCommand} />}
      </div>
      {menuAt && (
        <Menu
          above={menuAt}
          game={game}
          onlyTry={onlyTry}
          usable={{
            settings: true,
            ...(undo && { restart: !locked && canUndo }),
            ...(resign && { resign: !locked }),
          }}
          onChoose={onCommand}
          onClose={() => setMenuAt(undefined)}
        />
      )}
    </>
  );
});

interface ToolProps<Name> {
  command: Name;
  label: string;
  disabled: boolean;
  onUse: (command: Name) => void;
}

function Tool<Name extends Command | "menu">({ command, label, disabled, onUse }: ToolProps<Name>) {
  return (
    <button
      type="button"
      class={`toolbar-tool toolbar-${command}`}
      aria-haspopup={command === "menu" ? "dialog" : undefined}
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
