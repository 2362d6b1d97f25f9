import type { Signal } from "@preact/signals";
import { t } from "../i18n";
import { Dialog } from "../ui/Dialog";
import { preferences, THEMES } from "../ui/preferences";

const THEME_NAMES = { system: t("As device"), light: t("Light"), dark: t("Dark") };

const SHORTCUTS: [keys: string[], does: string][] = [
  [["D", t("Space")], t("Draw")],
  [["1–7", "W"], t("Pick up a pile or the waste; twice sends it to its best place")],
  [["1–7", "F"], t("Put it on that pile or its foundation")],
  [[t("Arrows"), t("Enter")], t("Go between piles; pick up or put down")],
  [[t("Esc")], t("Put it back")],
  [["U"], t("Undo")],
  [["H"], t("Hint")],
  [["S"], t("Say the whole table, with a screen reader")],
];

export function SettingsDialog({ onClose }: { onClose: () => void }) {
  const { theme, sound, autoplay, fourColours, shortcuts } = preferences;
  return (
    <Dialog title={t("Settings")} onClose={onClose}>
      <fieldset class="field">
        <legend>{t("Theme")}</legend>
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
        <Switch label={t("Sounds")} on={sound} />
        <Switch label={t("Play safe cards for me")} on={autoplay} />
        <Switch label={t("Four-colour deck")} on={fourColours} />
        <Switch label={t("Keyboard shortcuts")} on={shortcuts} />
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
