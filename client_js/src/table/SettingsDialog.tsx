import type { Signal } from "@preact/signals";
import { t } from "../i18n";
import { Segmented } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Languages } from "../ui/Languages";
import { preferences } from "../ui/preferences";

const THEME_NAMES = [
  ["system", t("As device")],
  ["light", t("Light")],
  ["dark", t("Dark")],
] as const;
const HANDS = [
  ["left", t("Left thumb")],
  ["right", t("Right thumb")],
] as const;

const SHORTCUTS: [keys: string[], does: string][] = [
  [["D", t("Space")], t("Draw")],
  [["1–7", "W"], t("Pick up a pile or the waste; twice sends it to its best place")],
  [["1–7", "F"], t("Put it on that pile or its foundation")],
  [[t("Arrows"), t("key|Enter")], t("Go between piles; pick up or put down")],
  [[t("Esc")], t("Put it back")],
  [["U"], t("Undo")],
  [["H"], t("Hint")],
  [["S"], t("Say the whole table, with a screen reader")],
];

export function SettingsDialog({ onClose }: { onClose: () => void }) {
  const { theme, hand, stockOrder, sound, autoplay, fourColours, shortcuts } = preferences;
  return (
    <Dialog title={t("Settings")} onClose={onClose}>
      <Languages />
      <Segmented label={t("Theme")} options={THEME_NAMES} {...boundTo(theme)} />
      <Segmented label={t("On a phone, play with")} options={HANDS} {...boundTo(hand)} />
      <div>
        <Switch label={t("Sounds")} on={sound} />
        <Switch label={t("Play safe cards for me")} on={autoplay} />
        <Switch label={t("Four-colour deck")} on={fourColours} />
        <Switch
          label={t("Show the stock’s order")}
          note={t("In Thoughtful. This pass reaches ▲, and the next reaches ○.")}
          on={stockOrder}
        />
        <Switch label={t("Keyboard shortcuts")} on={shortcuts} />
      </div>
      {/* Beside the game, so that nobody leaves a race to look. */}
      <a href="rules" target="_blank" rel="noopener">
        {t("How to play")}
      </a>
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

const boundTo = <T,>(setting: Signal<T>) => ({
  value: setting.value,
  onChange(value: T) {
    setting.value = value;
  },
});

function Switch({ label, note, on }: { label: string; note?: string; on: Signal<boolean> }) {
  return (
    <label class="switch">
      <span>
        {label} {note && <span class="switch-note small muted">{note}</span>}
      </span>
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
