/** What a player has chosen on this device. Without storage, the choices last as long as the page. */

import { effect } from "@preact/signals";
import type { Settings } from "../protocol";
import { stored } from "../storage";

export type Felt = "green" | "blue" | "red" | "grey";
export type Back = "blue" | "red" | "green" | "black";

export const preferences = {
  theme: stored<"system" | "light" | "dark">("theme", "system", "device"),
  sound: stored("sound", true, "device"),
  /** Whether safe cards go to the foundations by themselves. */
  autoplay: stored("autoplay", false, "device"),
  fourColours: stored("four-colours", false, "device"),
  /** Whether red cards have a solid band, which tells them from black ones without colour. */
  highContrast: stored("high-contrast", matchMedia("(prefers-contrast: more)").matches, "device"),
  felt: stored<Felt>("felt", "green", "device"),
  back: stored<Back>("back", "blue", "device"),
  /** The thumb that a phone's table is laid out for. */
  hand: stored<"right" | "left">("hand", "right", "device"),
  /** Whether a phone's table has the stock at the top left, and not under the thumb. */
  classic: stored("classic", false, "device"),
  /** Whether Thoughtful shows the cards of the stock that have been seen. */
  stockOrder: stored("stock-order", true, "device"),
  /** Single-key shortcuts can clash with speech input, so they can be turned off. */
  shortcuts: stored("shortcuts", true, "device"),
};

/** What this player last chose in a lobby or a game picker, and so what their next room starts with. */
export const usualSettings = stored<Partial<Settings>>("settings-chosen", {});

effect(() => {
  const { dataset } = document.documentElement;
  dataset.theme = preferences.theme.value;
  dataset.felt = preferences.felt.value;
  dataset.back = preferences.back.value;
  dataset.deck = preferences.fourColours.value ? "four-colour" : "two-colour";
});
