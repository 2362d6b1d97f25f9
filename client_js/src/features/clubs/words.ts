import { locale, t } from "../../i18n";
import { DAY_MS } from "../../i18n/dates";

/** `December 2026`, for 2026-12. */
export const seasonName = (season: string): string =>
  new Date(season).toLocaleDateString(locale, { month: "long", year: "numeric", timeZone: "UTC" });

const A_MONDAY = Date.UTC(2024, 0, 1);

/** From Monday. */
export const WEEKDAYS = Array.from({ length: 7 }, (_, day) =>
  new Date(A_MONDAY + day * DAY_MS).toLocaleDateString(locale, { weekday: "long", timeZone: "UTC" }),
);

export const memberCount = (count: number): string =>
  t("{count, plural, one {# member} other {# members}}", { count });
