import { t } from "../../i18n";
import { GAME_NAMES, moveCount } from "../../ui/words";
import { isUnfinished, savedGames } from "./saved";

export function Unfinished() {
  const [latest, ...others] = savedGames.value.filter(isUnfinished);
  if (!latest) return null;
  return (
    <div class="notice stack">
      <p class="row spread">
        {t("Your relaxed game of {game} is as you left it.", { game: GAME_NAMES[latest.game] })}
        <a class="button small" href={latest.address}>
          {t("Continue")}
        </a>
      </p>
      {others.length > 0 && (
        <details>
          <summary>{t("Other unfinished games")}</summary>
          {others.map(({ address, game, moves }) => (
            <p key={address}>
              <a href={address}>
                {GAME_NAMES[game]} · {moveCount(moves.length)}
              </a>
            </p>
          ))}
        </details>
      )}
    </div>
  );
}
