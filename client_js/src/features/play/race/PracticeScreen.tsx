import { t } from "../../../i18n";
import type { GameId } from "../../../rules";
import { Practice } from "../../../table";
import { Icon } from "../../../ui/Icon";

interface Props {
  game: GameId;
  cards: number[];
  /** Played before the player takes over. */
  moves: string[];
  back: string;
  note: string;
  onBack: () => void;
}

/** A game that fills the screen and never reaches the server. */
export function PracticeScreen({ game, cards, moves, back, note, onBack }: Props) {
  return (
    <div class="race practice">
      <header class="race-rail">
        <button type="button" class="button quiet" onClick={onBack}>
          <Icon name="back" /> {back}
        </button>
        <p class="small">{note}</p>
      </header>
      <main class="race-stage">
        <h1 class="visually-hidden">{t("Practice")}</h1>
        <Practice game={game} cards={cards} moves={moves} />
      </main>
    </div>
  );
}
