import { locale } from "./language";
import { t } from "./messages";

export const DAY_MS = 86_400_000;

/** `25 Dec`, with the year if it is not this one. */
export function shortDate(at: number): string {
  const date = new Date(at);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(locale, { day: "numeric", month: "short", year });
}

/** The same for a day such as 2026-12-25, which is that day wherever the player is. */
export const shortDay = (day: string): string => shortDate(Date.parse(`${day}T12:00`));

/** `Saturday at 01:16`, where the player is. */
export function localTime(at: number): string {
  const date = new Date(at);
  return t("{weekday} at {time}", {
    weekday: date.toLocaleDateString(locale, { weekday: "long" }),
    time: date.toLocaleTimeString(locale, { timeStyle: "short" }),
  });
}

/** `Sat 26 Dec, 18:00`, where the player is. */
export const moment = (at: number): string =>
  new Date(at).toLocaleString(locale, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });

/** `Friday 25 December`, for a UTC day such as 2026-12-25. */
export const dayWords = (day: string): string =>
  new Date(day).toLocaleDateString(locale, {
    weekday: "long",
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  });

export const dayAfter = (day: string, days: number): string =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

export const isDay = (text: string): boolean => /^2\d{3}-\d\d-\d\d$/.test(text) && Date.parse(text) > 0;
