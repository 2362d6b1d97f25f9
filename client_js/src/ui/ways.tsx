/** The four ways to play. Each has one name and one icon, wherever it is offered. */

import { t } from "../i18n";
import { iconSet } from "./iconSet";

export const WAY_NAMES = {
  race: t("Race friends"),
  daily: t("Daily deal"),
  challenge: t("Challenge someone"),
  practise: t("Practise"),
};

export type Way = keyof typeof WAY_NAMES;

export const WayIcon = iconSet<Way>({
  race: "M5 21V4c5-3 9 3 14 0v10c-5 3-9-3-14 0",
  daily:
    "M6 5h12a2 2 0 012 2v11a2 2 0 01-2 2H6a2 2 0 01-2-2V7a2 2 0 012-2zM4 10h16M8 3v4M16 3v4M9.5 15l2 2 3-3.5",
  challenge: "M21 3L3 10l7.5 3.5L14 21zM21 3L10.5 13.5",
  practise: "M7 3h10a2 2 0 012 2v14a2 2 0 01-2 2H7a2 2 0 01-2-2V5a2 2 0 012-2zM12 8l3 4-3 4-3-4z",
});

/** A way's icon and name, for a button or a heading. */
export const WayLabel = ({ way }: { way: Way }) => (
  <>
    <WayIcon name={way} /> {WAY_NAMES[way]}
  </>
);
