/** The guided deal: a game of Trigon, stacked so that seven moves show every rule and clear the way to the win. */

import { t } from "../../i18n";
import { cardNamed, DECK_SIZE } from "../../rules";

const PILES = "7S  JH 9S  6C 2H AH  QC TD 8H 5D  KC 9D 4C AS 8S  KH QS TC 7D 6H 2S  KS JD 9H 6S 4D 3C KD";
const FIRST_DRAWN = "QD";

const placed = `${PILES} ${FIRST_DRAWN}`.split(/ +/).map(cardNamed);

export const CARDS = [...new Set([...placed, ...Array(DECK_SIZE).keys()])];

export const STEPS = [
  { move: "AH:3>F", text: t("Get all 52 cards onto the four foundations. Tap the Ace to start one.") },
  { move: "2H:3>F", text: t("Foundations go up in suit, from Ace to King. Tap the 2.") },
  { move: "7S:1>5", text: t("Piles build down in suit. Drag the 7 of spades onto the 8.") },
  { move: "KD:7>1", text: t("Only a King can fill an empty pile. Tap the King.") },
  { move: "D", text: t("Whenever you like, tap the stock to draw a card.") },
  { move: "QD:W>1", text: t("You can play the card that you drew. Put the Queen on her King.") },
  { move: "8S:5>2", text: t("Cards in order move together. Put the 8 and the 7 on the 9.") },
];
