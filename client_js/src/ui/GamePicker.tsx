import "./styles/gamePicker.css";
import { t } from "../i18n";
import { GAMES, type GameId } from "../rules";
import { Segmented, Switch } from "./controls";
import { GamePicture } from "./GamePicture";
import { GAME_IDS } from "./router";
import { rememberGame } from "./usualGame";
import { GAME_NAMES, pitchOf } from "./words";

const HOUSE_RULES: Record<string, { label: string; note?: string }> = {
  draw1: { label: t("Draw one"), note: t("Instead of three") },
  draw3: { label: t("Draw three"), note: t("Instead of one") },
  split: { label: t("Split blocks"), note: t("Part of a run may move") },
};

/** A house rule that has been given no label goes by its name. */
export const wordsOf = (rule: string) => HOUSE_RULES[rule] ?? { label: rule };
export const familyOf = (id: GameId) => GAMES[id].family as GameId;
const rulesOf = (id: GameId) => GAMES[id].houseRules;
const variantsOf = (game: GameId) => GAME_IDS.filter((id) => familyOf(id) === familyOf(game));
/** Every house rule that can be chosen with `game`. */
export const houseRulesOf = (game: GameId): string[] => [...new Set(variantsOf(game).flatMap(rulesOf))];
const FAMILIES = [...new Set(GAME_IDS.map(familyOf))];

interface Props {
  value: GameId;
  /** Not needed where `value` is the remembered game. */
  onChange?: (game: GameId) => void;
  /** Shows the house rules on one line, with no notes. */
  compact?: boolean;
}

/** One picture for each game, without its house rules. */
export function GamePictures({ value, onChange }: { value: GameId; onChange: (game: GameId) => void }) {
  const pictured = (game: GameId) => (
    <>
      <GamePicture game={game} />
      {GAME_NAMES[game]}
    </>
  );
  const options = FAMILIES.map((game) => [game, pictured(game)] as const);
  return (
    <div class="game-pictures">
      <Segmented label={t("Game")} value={familyOf(value)} options={options} onChange={onChange} />
      <p class="small muted">{pitchOf(value)}</p>
    </div>
  );
}

/** Picks a game and its house rules, from the ids that the rules define, and remembers the choice. */
export function GamePicker({ value, onChange, compact }: Props) {
  const pick = (game: GameId) => {
    rememberGame(game);
    onChange?.(game);
  };
  const rules = houseRulesOf(value);
  const has = (id: GameId, rule: string) => rulesOf(id).includes(rule);
  const toggle = (rule: string) =>
    pick(
      variantsOf(value).find((id) =>
        rules.every((each) => (has(id, each) !== has(value, each)) === (each === rule)),
      ) ?? value,
    );
  return (
    <div class={compact ? "game-picker compact" : "game-picker"}>
      <GamePictures value={value} onChange={pick} />
      {rules.length > 0 && (
        <fieldset aria-label={t("House rules")}>
          {rules.map((rule) =>
            compact ? (
              <label key={rule}>
                <input type="checkbox" checked={has(value, rule)} onChange={() => toggle(rule)} />
                {wordsOf(rule).label}
              </label>
            ) : (
              <Switch key={rule} {...wordsOf(rule)} on={has(value, rule)} onChange={() => toggle(rule)} />
            ),
          )}
        </fieldset>
      )}
    </div>
  );
}
