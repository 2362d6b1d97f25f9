import "./guide.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { rich, t } from "../../i18n";
import { SettingsDialog } from "../../table/SettingsDialog";
import { Page } from "../../ui/Page";
import { Example } from "./Example";

export function Guide() {
  const [setting, setSetting] = useState(false);
  return (
    <Page title={t("How to play")}>
      <header class="guide-head stack">
        <h1>{t("How to play")}</h1>
        <p>
          {t(
            "It is solitaire, but everyone has the same cards and the same clock. The first to get all 52 onto the foundations wins.",
          )}
        </p>
        <div>
          <a class="button primary" href="learn">
            {t("Play a guided deal")}
          </a>
        </div>
      </header>
      <Topic title={t("In both games")}>
        <p>
          {t(
            "Seven piles hold 28 cards and the stock holds the rest. Draw from the stock to the waste whenever you like, and go round as often as you like. Only the top card of the waste can be played.",
          )}
        </p>
        <div class="guide-examples">
          <Example from="9S|3H" onto="2H" home>
            {t("Foundations go up in suit, from Ace to King.")}
          </Example>
          <Example from="4D|KS" onto="">
            {t("A King, with its run, fills an empty pile.")}
          </Example>
          <Example from="4D|QS" onto="" refused>
            {t("Only a King can go there.")}
          </Example>
        </div>
      </Topic>
      <Topic title={t("Trigon")}>
        <p>
          {rich(
            "Piles build <strong>down in suit</strong>, and you draw one card at a time. Most cards start face down and turn up as you uncover them. The quicker hand usually wins, but think before you give a space to a King.",
          )}
        </p>
        <div class="guide-examples">
          <Example from="?? ??|7H" onto="?? 8H">
            {t("One lower, in the same suit.")}
          </Example>
          <Example from="??|9C 8C 7C" onto="?? TC">
            {t("A run moves together.")}
          </Example>
          <Example from="?? ??|7H" onto="?? 8S" refused>
            {t("Another suit never fits.")}
          </Example>
        </div>
      </Topic>
      <Topic title={t("Thoughtful")}>
        <p>
          {rich(
            "Every pile lies face up, so you can plan. Piles build <strong>down in alternating colours</strong>, and you draw three. The ordered cards on top of a pile are a <strong>block</strong>, even if they were dealt that way, and between piles a block moves whole or not at all.",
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
        <p class="small muted">
          {t(
            "Thoughtful is often described both as banning partial moves and as letting a pile’s top card move. Here the ban wins. In either game, a foundation’s top card may come back to a pile where it fits.",
          )}
        </p>
      </Topic>
      <Topic title={t("House rules")}>
        <p>{t("The host can change Thoughtful in two ways. Each mix has leaderboards of its own.")}</p>
        <Terms
          of={[
            [t("Draw one"), t("The stock turns one card at a time, in place of three.")],
            [t("Split blocks"), t("Any part of a block may move, as in Klondike.")],
          ]}
        />
      </Topic>
      <Topic title={t("The stock’s order")}>
        <p>
          {t(
            "Below the piles, Thoughtful shows the cards of the stock that you have seen, in order and in threes. Drawing on reaches those marked ▲. If you play none, the next pass reaches those marked ○.",
          )}
        </p>
      </Topic>
      <Topic title={t("Winning a race")}>
        <Terms
          of={[
            [
              t("Places"),
              t(
                "Those who clear the deal rank by time. The rest rank by the most cards they had on the foundations, then by who got there first.",
              ),
            ],
            [
              t("The end"),
              t(
                "A race ends when everyone is done, at its time limit, or a set time after the first win. The clock runs on through an undo, a restart or a dropped connection.",
              ),
            ],
            [
              t("Sealed deals"),
              t(
                "The server picks a deal that its solver has already won, and keeps the number secret until the end.",
              ),
            ],
            [
              t("Leaderboards"),
              t(
                "Only fresh sealed deals without hints count for times, wins and rating. A chosen deal or a ghost race counts on that deal’s own board.",
              ),
            ],
          ]}
        />
      </Topic>
      <Topic title={t("Controls")}>
        <Terms
          of={[
            [
              t("Tap"),
              t(
                "Sends a card to its foundation, or else to the leftmost pile that takes it. Tap the stock to draw.",
              ),
            ],
            [t("Drag"), t("Puts a card or a run where you choose. Near enough is good enough.")],
            [
              t("Keyboard"),
              rich(
                "<kbd>D</kbd> draws and <kbd>U</kbd> undoes. <kbd>1</kbd> to <kbd>7</kbd> pick up a pile and <kbd>W</kbd> the waste. Then a number puts the cards on that pile, or <kbd>F</kbd> on a foundation.",
              ),
            ],
            [
              t("Finishing"),
              t(
                "Once you have seen every card and only the foundations are left to fill, the game finishes itself.",
              ),
            ],
          ]}
        />
        <div>
          <button type="button" class="button" onClick={() => setSetting(true)}>
            {t("Settings and all the keys")}
          </button>
        </div>
        {setting && <SettingsDialog onClose={() => setSetting(false)} />}
      </Topic>
      <Topic title={t("Records")}>
        <p>
          {rich(
            "Every replay offers its game as a text file. <link>Open a record</link> to step through it or play on from it.",
            { link: (text) => <a href="record">{text}</a> },
          )}
        </p>
      </Topic>
    </Page>
  );
}

function Topic({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="guide-topic">
      <h2>{title}</h2>
      <div class="stack">{children}</div>
    </section>
  );
}

function Terms({ of }: { of: [term: string, meaning: ComponentChildren][] }) {
  return (
    <dl class="guide-terms">
      {of.map(([term, meaning]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
