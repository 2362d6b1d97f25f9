/** The guided deals. Each is stacked so that a few moves show the game's rules and clear the way to the finish. */

import { t } from "../../i18n";
import { type Card, cardNamed, DECK_SIZE, GAMES, type GameId, rank } from "../../rules";

export interface Step {
  move: string;
  text: string;
}

const IN_SUIT = "7S  JH 9S  6C 2H AH  QC TD 8H 5D  KC 9D 4C AS 8S  KH QS TC 7D 6H 2S  KS JD 9H 6S 4D 3C KD";
const IN_COLOURS =
  "7D  JH 9H  6C 2H AH  QD TD 8H 5D  KC 9D 4C AS 8S  KH QS TC 7S 6H 2S  KS JD 9S 6S 4D 3C KD";
const WITH_CELLS = `KC QD TD 7C 5S AH 9H  KD QH JS TH 9C 8H 7D  KH JC 8D AC AD AS 8S  KS QC QS JD JH TS TC
  9D 7H 6C 5D 4S 2C  9S 6D 5C 4H 3S 2D  8C 6H 5H 4C 3D 2S  7S 6S 4D 3C 3H 2H`;

const cardsIn = (names: string): Card[] => names.split(/\s+/).map(cardNamed);

export function lessonOf(game: GameId): { cards: Card[]; steps: Step[] } {
  const { cells, buildsInSuit, wholeBlocks, draw } = GAMES[game];
  if (cells) return { cards: cardsIn(WITH_CELLS), steps: cellSteps() };
  const [seven, queen] = buildsInSuit ? ["7S", "QD"] : ["7D", "QC"];
  const piles = buildsInSuit ? IN_SUIT : IN_COLOURS;
  const steps = [
    { move: "AH:3>F", text: t("Get all 52 cards onto the four foundations. Tap the Ace to start one.") },
    { move: "2H:3>F", text: t("Foundations go up in suit, from Ace to King. Tap the 2.") },
    {
      move: `${seven}:1>5`,
      text: buildsInSuit
        ? t("Piles go down in the same suit. Drag the 7 of spades onto the 8 of spades.")
        : redOnBlack(),
    },
    { move: "KD:7>1", text: t("Only a King can fill an empty pile. Tap the King.") },
    {
      move: "D",
      text:
        draw > 1
          ? t("The spare cards are the stock. Tap it whenever you like to draw three.")
          : t("The spare cards are the stock. Tap it whenever you like to draw one."),
    },
    {
      move: `${queen}:W>1`,
      text:
        draw > 1
          ? t("You can play only the top one. Put the Queen on the King.")
          : t("You can play the card that you drew. Put the Queen on her King."),
    },
    {
      move: "8S:5>2",
      text: wholeBlocks
        ? t("Cards in order move all together, so the 7 cannot go alone. Put the 8 and the 7 on the 9.")
        : together(),
    },
  ];
  return { cards: withStock(cardsIn(piles), cardNamed(queen), draw), steps };
}

const redOnBlack = () => t("Piles go down, red on black and black on red. Drag the red 7 onto the black 8.");
const together = () => t("Cards in order move together. Put the 8 and the 7 on the 9.");

const cellSteps = (): Step[] => [
  {
    move: "9H:1>C",
    text: t(
      "Get all 52 cards onto the four foundations, Aces first. Put the 9 in a free cell to reach an Ace.",
    ),
  },
  { move: "7D:2>3", text: redOnBlack() },
  { move: "9H:C>4", text: t("A free cell holds one card until you need it. Put the 9 on the black 10.") },
  {
    move: "8S:3>4",
    text: t("Cards in order move together if enough cells are empty. Put the 8 and the 7 on the 9."),
  },
];

/** The first draw turns up `first`. The other cards come to the top lowest first, so the finish reaches them all. */
function withStock(piles: Card[], first: Card, draw: number): Card[] {
  const rest = [...Array(DECK_SIZE).keys()].filter((card) => card !== first && !piles.includes(card));
  const stock = [first, ...rest.sort((a, b) => rank(a) - rank(b))];
  const cards = [...piles];
  while (stock.length) cards.push(...stock.splice(0, draw).reverse());
  return cards;
}

/** Whether `move` is the step's, into or out of whichever cell or foundation. */
export const follows = (step: Step | undefined, move: string): boolean =>
  move.replace(/([FC])\d/g, "$1") === step?.move;
