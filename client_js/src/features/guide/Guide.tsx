import "./guide.css";
import { useState } from "preact/hooks";
import { rich, t } from "../../i18n";
import { stockSize } from "../../rules";
import { SettingsDialog } from "../../table/SettingsDialog";
import { Details } from "../../ui/controls";
import { familyOf, GamePictures } from "../../ui/GamePicker";
import { Page } from "../../ui/Page";
import { setQuery } from "../../ui/router";
import { useGameInAddress } from "../../ui/usualGame";
import { Terms, Topic } from "./parts";
import { Rules } from "./Rules";

export function Guide() {
  const [setting, setSetting] = useState(false);
  const game = useGameInAddress();
  const hasStock = stockSize(game) > 0;
  return (
    <Page title={t("How to play")}>
      <header class="guide-head stack">
        <h1>{t("How to play")}</h1>
        <p>
          {t(
            "It is solitaire, but everyone gets the same cards. Sort all 52 onto four piles, called the foundations, and you have solved the deal. The first to solve it wins.",
          )}
        </p>
      </header>
      <div class="guide-games stack">
        <GamePictures value={game} onChange={(game) => setQuery({ game })} />
        <a class="button gold large" href={`learn?game=${game}`}>
          {t("Try a guided deal")}
        </a>
      </div>
      <Rules game={familyOf(game)} />
      <Topic title={t("Winning a race")}>
        <Terms
          of={[
            [
              t("Places"),
              t(
                "Those who solve the deal are placed by their time. The rest are placed by how far they got.",
              ),
            ],
            [
              t("The end"),
              t(
                "A race ends when everyone is done, at its time limit, or a set time after the first player solves it. The clock runs on through an undo, a restart or a dropped connection.",
              ),
            ],
            [
              t("Fair deals"),
              t(
                "The computer picks a deal that it has already solved, and nobody sees the cards before the start.",
              ),
            ],
            [
              t("Leaderboards"),
              t(
                "Races on a new deal count, unless hints are on. A deal that you picked, or have seen played, has a leaderboard of its own.",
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
              hasStock
                ? t(
                    "Sends a card to its foundation, or else to the leftmost pile that takes it. Tap the stock to draw.",
                  )
                : t(
                    "Sends a card to its foundation, or else onto another card, into a cell or to an empty pile.",
                  ),
            ],
            [t("Drag"), t("Puts a card or a run where you choose. Near enough is good enough.")],
            [
              t("Keyboard"),
              hasStock
                ? rich(
                    "<kbd>D</kbd> draws and <kbd>U</kbd> undoes. <kbd>1</kbd> to <kbd>7</kbd> pick up a pile and <kbd>W</kbd> the waste. Then a number puts the cards on that pile, or <kbd>F</kbd> on a foundation.",
                  )
                : rich(
                    "<kbd>1</kbd> to <kbd>8</kbd> pick up a pile, and <kbd>A</kbd> to <kbd>D</kbd> a cell. A second key says where the cards go, with <kbd>F</kbd> for a foundation. <kbd>U</kbd> undoes.",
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
        {setting && <SettingsDialog game={game} onClose={() => setSetting(false)} />}
      </Topic>
      <Details>
        <p>
          {rich(
            "Every replay offers its game as a text file. <link>Open a record</link> to step through it or play on from it.",
            { link: (text) => <a href="record">{text}</a> },
          )}
        </p>
      </Details>
    </Page>
  );
}
