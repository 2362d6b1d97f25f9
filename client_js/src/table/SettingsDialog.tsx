import "./settings.css";
import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { t } from "../i18n";
import { cardNamed, cellsOf, GAMES, type GameId, tableauOf } from "../rules";
import { Segmented, Switch } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Languages } from "../ui/Languages";
import { type Back, type Felt, preferences } from "../ui/preferences";
import { GAME_IDS, withQuery } from "../ui/router";
import { PlayingCard } from "./art/Face";
import { hasStock, keyFor } from "./piles";

const THEME_NAMES = [
  ["system", t("Automatic")],
  ["light", t("Light")],
  ["dark", t("Dark")],
] as const;
const HANDS = [
  ["left", t("Left thumb")],
  ["right", t("Right thumb")],
] as const;

const FELTS: [Felt, string][] = [
  ["green", t("Green")],
  ["blue", t("Blue")],
  ["red", t("Red")],
  ["grey", t("Grey")],
];
const BACKS: [Back, string][] = [
  ["blue", t("Blue")],
  ["red", t("Red")],
  ["green", t("Green")],
  ["black", t("Black")],
];

/** Choices that are shown as samples of themselves, and named for a screen reader. */
const swatches = <T extends string>(kind: "felt" | "back", choices: [T, string][]) =>
  choices.map(([choice, name]): [T, VNode] => [
    choice,
    <span key={choice} class="swatch" title={name} {...{ [`data-${kind}`]: choice }}>
      <span class="visually-hidden">{name}</span>
    </span>,
  ]);

type Shortcut = [keys: string[], does: string];

/** The keys that do something in any of `games`. */
function shortcutsOf(games: readonly GameId[]): Shortcut[] {
  const range = (placesIn: typeof cellsOf) => {
    const keys = [...new Set(games.flatMap(placesIn))].map((place) => keyFor(place).toUpperCase());
    return keys.length > 1 ? [`${keys[0]}–${keys.at(-1)}`] : keys;
  };
  const [piles, cells, stock] = [range(tableauOf), range(cellsOf), games.some(hasStock)];
  const splits = games.some((game) => GAMES[game].anyCardFillsSpace);
  const rows: Shortcut[] = [
    [stock ? ["D", t("Space")] : [], t("Draw")],
    [piles, t("Pick up a pile; twice sends it to its best place")],
    [stock ? ["W"] : [], t("Pick up the waste’s card")],
    [cells, t("Pick up a cell’s card, or put one there")],
    [[...piles, "F"], t("Put it on that pile or its foundation")],
    [splits ? ["⌫"] : [], t("Hold one card fewer")],
    [[t("Arrows"), t("key|Enter")], t("Go between piles; pick up or put down")],
    [[t("Esc")], t("Put it back")],
    [["U"], t("Undo")],
    [["H"], t("Hint")],
    [["S"], t("Say the whole table, with a screen reader")],
  ];
  return rows.filter(([keys]) => keys.length);
}

/** At a table, it leaves out what does not apply to that `game`. */
export function SettingsDialog({ game, onClose }: { game?: GameId; onClose: () => void }) {
  const games = game ? [game] : GAME_IDS;
  const { theme, hand, stockOrder, sound, autoplay, shortcuts, felt, back, fourColours, highContrast } =
    preferences;
  return (
    <Dialog title={t("Settings")} onClose={onClose}>
      <Languages />
      <Segmented label={t("Theme")} options={THEME_NAMES} {...boundTo(theme)} />
      <div class="deck-sample felt">
        {["AS", "KH", "QC", "JD", "7H"].map((name) => (
          <PlayingCard key={name} card={cardNamed(name)} />
        ))}
        <span class="card-alone" />
      </div>
      <div class="swatches">
        <Segmented label={t("Table")} options={swatches("felt", FELTS)} {...boundTo(felt)} />
        <Segmented label={t("Card backs")} options={swatches("back", BACKS)} {...boundTo(back)} />
      </div>
      <div>
        <Switch
          label={t("High-contrast cards")}
          note={t("Red cards get a solid band.")}
          {...switching(highContrast)}
        />
        <Switch label={t("Four-colour deck")} {...switching(fourColours)} />
      </div>
      <Segmented label={t("On a phone, play with")} options={HANDS} {...boundTo(hand)} />
      <div>
        <Switch
          label={
            games.some(hasStock)
              ? t("Classic layout, with the cards to draw at the top left")
              : t("Classic layout, with the cells at the top left")
          }
          {...switching(preferences.classic)}
        />
        <Switch label={t("Sounds")} {...switching(sound)} />
        {games.some((id) => !GAMES[id].autoplay) && (
          <Switch
            label={t("Play safe cards for me")}
            note={t("A card that no other needs goes to its foundation by itself.")}
            {...switching(autoplay)}
          />
        )}
        {games.some((id) => hasStock(id) && !GAMES[id].dealtFaceDown) && (
          <Switch
            label={t("Show the stock’s order")}
            note={t("In the game Thoughtful, ▲ marks what you can draw now, and ○ next time round.")}
            {...switching(stockOrder)}
          />
        )}
        <Switch label={t("Keyboard shortcuts")} {...switching(shortcuts)} />
      </div>
      {/* Beside the game, so that nobody leaves a race to look. */}
      <a href={withQuery("rules", { game })} target="_blank" rel="noopener">
        {t("How to play")}
      </a>
      {shortcuts.value && (
        <dl class="shortcuts small">
          {shortcutsOf(games).map(([keys, does]) => (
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

const switching = (setting: Signal<boolean>) => ({ on: setting.value, onChange: boundTo(setting).onChange });
