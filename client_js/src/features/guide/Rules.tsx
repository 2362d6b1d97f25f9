/** A game's rules in words and pictures. Each topic shows if the game has the rule that it explains. */

import { rich, t } from "../../i18n";
import { GAMES, type GameId, stockSize } from "../../rules";
import { houseRulesOf, wordsOf } from "../../ui/GamePicker";
import { Example } from "./Example";
import { Terms, Topic } from "./parts";

interface Props {
  game: GameId;
}

export function Rules({ game }: Props) {
  const { cells, dealtFaceDown } = GAMES[game];
  const hasStock = stockSize(game) > 0;
  return (
    <>
      <Layout game={game} />
      <Building game={game} />
      {cells > 0 && <Cells />}
      <HouseRules game={game} />
      {hasStock && !dealtFaceDown && (
        <Topic title={t("The stock’s order")}>
          <p>
            {t(
              "Below the piles, Thoughtful shows the cards of the stock that you have seen, in order and in threes. Drawing on reaches those marked ▲. If you play none, the next pass reaches those marked ○.",
            )}
          </p>
        </Topic>
      )}
    </>
  );
}

function Layout({ game }: Props) {
  const { anyCardFillsSpace, foundationsKeepCards } = GAMES[game];
  return (
    <Topic title={t("The layout")}>
      <p>
        {stockSize(game)
          ? t(
              "Seven piles hold 28 cards. The rest lie face down, and are called the stock. Draw from it whenever you like, and go round as often as you like. Drawn cards lie face up on the waste, where you can play the top one.",
            )
          : t("All 52 cards lie face up in eight piles, and there are none to draw.")}{" "}
        {foundationsKeepCards
          ? t("A card stays on its foundation, and goes there by itself once no other card needs it.")
          : t("A foundation’s top card may come back to a pile where it fits.")}
      </p>
      <div class="guide-examples">
        <Example from="9S|3H" onto="2H" home>
          {t("Foundations go up in suit, from Ace to King.")}
        </Example>
        {anyCardFillsSpace ? (
          <Example from="4D|QS" onto="">
            {t("Any card can fill an empty pile.")}
          </Example>
        ) : (
          <>
            <Example from="4D|KS" onto="">
              {t("A King fills an empty pile, and brings any cards that lie on it.")}
            </Example>
            <Example from="4D|QS" onto="" refused>
              {t("Only a King can go there.")}
            </Example>
          </>
        )}
      </div>
    </Topic>
  );
}

function Building({ game }: Props) {
  const { buildsInSuit, wholeBlocks } = GAMES[game];
  return (
    <Topic title={t("Stacking cards")}>
      {buildsInSuit ? <InSuit /> : wholeBlocks ? <InBlocks /> : <InAlternatingColours game={game} />}
    </Topic>
  );
}

function InSuit() {
  return (
    <>
      <p>
        {rich(
          "Put a card on the next higher one <strong>of the same suit</strong>. You draw one card at a time. Most cards start face down and turn up as you uncover them. The quicker hand usually wins, but think before you give an empty pile to a King.",
        )}
      </p>
      <div class="guide-examples">
        <Example from="?? ??|7H" onto="?? 8H">
          {t("One lower, in the same suit.")}
        </Example>
        <Example from="??|9C 8C 7C" onto="?? TC">
          {t("Cards in order make a run, which moves together.")}
        </Example>
        <Example from="?? ??|7H" onto="?? 8S" refused>
          {t("Another suit never fits.")}
        </Example>
      </div>
    </>
  );
}

function InBlocks() {
  return (
    <>
      <p>
        {rich(
          "Every pile lies face up, so you can plan. Put a card on the next higher one <strong>of the other colour</strong>. You draw three at a time. The ordered cards on top of a pile are a <strong>block</strong>, even if they were dealt that way, and between piles a block moves whole or not at all.",
        )}
      </p>
      <div class="guide-examples">
        <Example from="2C|7H 6S 5D" onto="JD 8C">
          {t("The whole block moves.")}
        </Example>
        <Example from="2C 7H 6S|5D" onto="JD 6C" refused>
          {t("Even its top card cannot leave for another pile.")}
        </Example>
        <Example from="2C 7H 6S|5D" onto="4D" home>
          {t("The top card may still go to its foundation.")}
        </Example>
      </div>
    </>
  );
}

function InAlternatingColours({ game }: Props) {
  const { dealtFaceDown } = GAMES[game];
  const [under, other] = dealtFaceDown ? ["??", "??"] : ["2C", "JD"];
  return (
    <>
      <p>
        {rich("Put a card on the next higher one <strong>of the other colour</strong>.")}{" "}
        {dealtFaceDown &&
          t("You draw one card at a time. Most cards start face down and turn up as you uncover them.")}
      </p>
      <div class="guide-examples">
        <Example from={`${under}|7H`} onto={`${other} 8S`}>
          {t("One lower, in the other colour.")}
        </Example>
        <Example from={`${under} 7H|6S 5D`} onto={`${other} 7D`}>
          {t("Cards in order make a run. You can move all of it, or its top part.")}
        </Example>
        <Example from={`${under}|7H`} onto={`${other} 8D`} refused>
          {t("The same colour never fits.")}
        </Example>
      </div>
    </>
  );
}

function Cells() {
  return (
    <Topic title={t("Free cells")}>
      <p>
        {t(
          "Each free cell holds any one card until you need it. A run can move only if there is room to move it card by card: one card more than there are empty cells, doubled for each empty pile that it is not going to.",
        )}
      </p>
    </Topic>
  );
}

function HouseRules({ game }: Props) {
  const rules = houseRulesOf(game).map(wordsOf);
  if (!rules.length) return null;
  return (
    <Topic title={t("House rules")}>
      <p>{t("Choose these with the game. Each mix has leaderboards of its own.")}</p>
      <Terms of={rules.map(({ label, note }) => [label, note])} />
    </Topic>
  );
}
