import { t } from "../../i18n";
import type { Feature } from "../../ui/feature";
import { GAME_NAMES } from "../../ui/words";
import { savedGames } from "./saved";

const pages = () => import("./pages");

export const relaxed: Feature = {
  routes: {
    "relaxed/:game": { load: () => pages().then((m) => m.SoloPage) },
    "relaxed/:game/:deal": { load: () => pages().then((m) => m.DealPage) },
    "race/:race/:seat/:move": { load: () => pages().then((m) => m.PlayAgainPage) },
  },
  slots: { home: Unfinished },
};

function Unfinished() {
  const latest = savedGames.value.find(({ won, moves, given }) => !won && moves.length > given.length);
  if (!latest) return null;
  return (
    <p class="notice row spread">
      {t("Your relaxed game of {game} is as you left it.", { game: GAME_NAMES[latest.game] })}
      <a class="button small" href={latest.address}>
        {t("Continue")}
      </a>
    </p>
  );
}
