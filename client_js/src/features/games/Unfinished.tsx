import { t } from "../../i18n";
import { Details } from "../../ui/controls";
import { GAME_NAMES, moveCount } from "../../ui/words";
import { isUnfinished, savedGames } from "./saved";

export function Unfinished() {
  const [latest, ...others] = savedGames.value.filter(isUnfinished);
  if (!latest) return null;
  return (
    <div class="panel">
      <p class="row spread">
        {t("Your game of {game} is as you left it.", { game: GAME_NAMES[latest.game] })}
        <a class="button small" href={latest.address}>
          {t("Continue")}
        </a>
      </p>
      {others.length > 0 && (
        <Details label={t("Other unfinished games")}>
          {others.map(({ address, game, moves }) => (
            <a key={address} href={address}>
              {GAME_NAMES[game]} · {moveCount(moves.length)}
            </a>
          ))}
        </Details>
      )}
    </div>
  );
}
