import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import type { GameId } from "../rules";
import { Confirm, Dialog } from "../ui/Dialog";
import { withQuery } from "../ui/router";
import { Icon } from "./Icon";

const LABELS = { settings: t("Settings"), restart: t("Restart"), resign: t("Resign") };
type Item = keyof typeof LABELS;

const QUESTIONS = {
  restart: {
    title: t("Restart this deal?"),
    text: t("The cards go back to how they were dealt. In a race, the clock keeps running."),
  },
  resign: {
    title: t("Resign this game?"),
    text: t("Your game ends here. Your place depends on how far you got."),
  },
};

interface Props {
  /** The box of the button that opened it. */
  above: DOMRect;
  /** The items to list, and whether each can be chosen now. */
  usable: Partial<Record<Item, boolean>>;
  game: GameId;
  /** Whether resigning uses up the player's one try at the deal. */
  onlyTry: boolean;
  onChoose: (item: Item) => void;
  onClose: () => void;
}

/**
 * What a player seldom needs. It opens clear of its button, and asks its questions in the middle of the screen, so
 * that tapping one spot again never restarts or resigns.
 */
export function Menu({ above, usable, game, onlyTry, onChoose, onClose }: Props) {
  const [asking, ask] = useState<keyof typeof QUESTIONS>();
  function choose(item: Item) {
    onClose();
    onChoose(item);
  }
  // The race may end while a question is open.
  useEffect(() => void (asking && !usable[asking] && onClose()));
  if (asking) {
    return (
      <Confirm
        {...QUESTIONS[asking]}
        {...(asking === "resign" &&
          onlyTry && { text: t("This is your only try. It ends here, and counts as far as you got.") })}
        action={LABELS[asking]}
        cancel={t("Keep playing")}
        onConfirm={() => onChoose(asking)}
        onClose={onClose}
      />
    );
  }
  return (
    <div class="table-menu" style={{ "--x": `${above.x + above.width / 2}px`, "--y": `${above.y}px` }}>
      <Dialog title={t("Menu")} onClose={onClose}>
        {/* Beside the game, so that nobody leaves a race to look. */}
        <a
          class="button quiet"
          href={withQuery("rules", { game })}
          target="_blank"
          rel="noopener"
          onClick={onClose}
        >
          <Icon name="hint" />
          {t("How to play")}
        </a>
        {(Object.keys(usable) as Item[]).map((item) => (
          <button
            key={item}
            type="button"
            class={`button quiet menu-${item}`}
            disabled={!usable[item]}
            onClick={() => (item === "settings" ? choose(item) : ask(item))}
          >
            <Icon name={item} /> {LABELS[item]}
          </button>
        ))}
      </Dialog>
    </div>
  );
}
