import { t } from "../../i18n";
import { GAME_NAMES } from "../../ui/words";
import { savedGames } from "./saved";

export function Unfinished() {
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
