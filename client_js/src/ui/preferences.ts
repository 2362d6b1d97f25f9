/** What a player has chosen on this device. Without storage, the choices last as long as the page. */

import { effect, type Signal, signal } from "@preact/signals";

const THEMES = ["system", "light", "dark"] as const;

function remembered<T>(name: string, choices: readonly T[], initial: T): Signal<T> {
  const key = `samedeal.${name}`;
  const stored = orNothing(() => localStorage.getItem(key));
  const choice = signal(choices.find((option) => String(option) === stored) ?? initial);
  // Only a change is stored, so a player who never chose follows the default.
  let last = choice.peek();
  choice.subscribe((value) => {
    if (value !== last) orNothing(() => localStorage.setItem(key, String(value)));
    last = value;
  });
  return choice;
}

function orNothing<T>(useStorage: () => T): T | undefined {
  try {
    return useStorage();
  } catch {
    return undefined;
  }
}

const ON_OR_OFF = [true, false];

export const preferences = {
  theme: remembered("theme", THEMES, "system"),
  sound: remembered("sound", ON_OR_OFF, true),
  /** Whether safe cards go to the foundations by themselves. */
  autoplay: remembered("autoplay", ON_OR_OFF, false),
  fourColours: remembered("four-colours", ON_OR_OFF, false),
  /** The thumb that a phone's table is laid out for. */
  hand: remembered("hand", ["right", "left"] as const, "right"),
  /** Whether Thoughtful shows the cards of the stock that have been seen. */
  stockOrder: remembered("stock-order", ON_OR_OFF, true),
  /** Single-key shortcuts can clash with speech input, so they can be turned off. */
  shortcuts: remembered("shortcuts", ON_OR_OFF, true),
};

effect(() => {
  const { dataset } = document.documentElement;
  dataset.theme = preferences.theme.value;
  dataset.deck = preferences.fourColours.value ? "four-colour" : "two-colour";
});
