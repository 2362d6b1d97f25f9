import type { Signal } from "@preact/signals";
import { Dialog } from "../ui/Dialog";
import { preferences, THEMES } from "../ui/preferences";

const THEME_NAMES = { system: "As device", light: "Light", dark: "Dark" };

const SHORTCUTS: [keys: string[], does: string][] = [
  [["D", "Space"], "Draw"],
  [["1–7", "W"], "Pick up a pile or the waste; twice sends it to its best place"],
  [["1–7", "F"], "Put it on that pile or its foundation"],
  [["Arrows", "Enter"], "Go between piles; pick up or put down"],
  [["Esc"], "Put it back"],
  [["U"], "Undo"],
  [["H"], "Hint"],
  [["S"], "Say the whole table, with a screen reader"],
];

export function SettingsDialog({ onClose }: { onClose: () => void }) {
  const { theme, sound, autoplay, fourColours, shortcuts } = preferences;
  return (
    <Dialog title="Settings" onClose={onClose}>
      <fieldset class="field">
        <legend>Theme</legend>
        <div class="segmented">
          {THEMES.map((name) => (
            <label key={name}>
              <input
                type="radio"
                name="theme"
                checked={theme.value === name}
                onChange={() => {
                  theme.value = name;
                }}
              />
              {THEME_NAMES[name]}
            </label>
          ))}
        </div>
      </fieldset>
      <div>
        <Switch label="Sounds" on={sound} />
        <Switch label="Play safe cards for me" on={autoplay} />
        <Switch label="Four-colour deck" on={fourColours} />
        <Switch label="Keyboard shortcuts" on={shortcuts} />
      </div>
      {shortcuts.value && (
        <dl class="shortcuts small">
          {SHORTCUTS.map(([keys, does]) => (
            <div key={does}>
              <dt>
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dt>
              <dd>{does}</dd>
            </div>
          ))}
        </dl>
      )}
    </Dialog>
  );
}

function Switch({ label, on }: { label: string; on: Signal<boolean> }) {
  return (
    <label class="switch">
      {label}
      <input
        type="checkbox"
        checked={on.value}
        onChange={(event) => {
          on.value = event.currentTarget.checked;
        }}
      />
    </label>
  );
}
