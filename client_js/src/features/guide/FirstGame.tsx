import "./firstGame.css";
import { createPortal } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n";
import { GAMES, type GameId } from "../../rules";
import { LazyPart } from "../../ui/feature";
import { useKnows } from "./known";

/** The rule that someone who knows ordinary solitaire, or none, would trip over first. */
function surpriseOf(game: GameId): string {
  const { cells, buildsInSuit, wholeBlocks, dealtFaceDown, draw } = GAMES[game];
  if (cells)
    return t("Each free cell holds one card. The more are empty, the more cards you can move at once.");
  if (buildsInSuit) return t("Stack cards in the same suit, not red on black: the 7♥ goes on the 8♥.");
  if (wholeBlocks) return t("Cards that lie in order move all together or not at all.");
  if (draw > 1) return t("You draw three cards at a time, and can play only the top one.");
  return dealtFaceDown
    ? t("Stack red on black, and black on red. Only a King can fill an empty pile.")
    : t("Every pile lies face up, so plan ahead. Only a King can fill an empty pile.");
}

const loadGuidedDeal = () => import("./GuidedDeal").then((m) => m.GuidedDeal);

/**
 * Shown until the player knows the game. The guided deal opens over the page and not in its place, so a
 * player in a lobby keeps their seat, and the start of the race closes it.
 */
export function FirstGame({ game }: { game: GameId }) {
  const knows = useKnows(game);
  const [learning, setLearning] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (!learning) return;
    const { title } = document;
    return () => {
      document.title = title;
      // The page is hidden until the guided deal has gone.
      requestAnimationFrame(() => opener.current?.focus());
    };
  }, [learning]);
  if (knows && !learning) return null;
  const close = () => setLearning(false);
  const props = {
    game,
    back: { label: t("Back"), go: close },
    done: { label: t("Continue"), go: close },
  };
  return (
    <p class="first-game notice">
      {surpriseOf(game)}{" "}
      <button ref={opener} type="button" class="link" onClick={() => setLearning(true)}>
        {t("Try a guided deal")}
      </button>
      {learning && createPortal(<LazyPart key={game} load={loadGuidedDeal} props={props} />, document.body)}
    </p>
  );
}
