import "./styles/gamePicker.css";
import { t } from "../i18n";
import { GAMES, type GameId } from "../rules";
import { Segmented, Switch } from "./controls";
import { GAME_IDS } from "./router";
import { GAME_NAMES } from "./words";

const HOUSE_RULES: Record<string, { label: string; note?: string }> = {
  draw1: { label: t("Draw one"), note: t("Instead of three") },
  draw3: { label: t("Draw three"), note: t("Instead of one") },
  split: { label: t("Split blocks"), note: t("Part of a run may move") },
};

/** A house rule that has been given no label goes by its name. */
const wordsOf = (rule: string) => HOUSE_RULES[rule] ?? { label: rule };
const familyOf = (id: GameId) => GAMES[id].family as GameId;
const rulesOf = (id: GameId) => GAMES[id].houseRules;
const FAMILIES = [...new Set(GAME_IDS.map(familyOf))].map((id) => [id, GAME_NAMES[id]] as const);

interface Props {
  value: GameId;
  onChange: (game: GameId) => void;
  /** Shows the house rules on one line, with no notes. */
  compact?: boolean;
}

/** Picks a game and its house rules, from the ids that the rules define. */
export function GamePicker({ value, onChange, compact }: Props) {
  const variants = GAME_IDS.filter((id) => familyOf(id) === familyOf(value));
  const rules = [...new Set(variants.flatMap(rulesOf))];
  const has = (id: GameId, rule: string) => rulesOf(id).includes(rule);
  const toggle = (rule: string) =>
    onChange(
      variants.find((id) =>
        rules.every((each) => (has(id, each) !== has(value, each)) === (each === rule)),
      ) ?? value,
    );
  return (
    <div class={compact ? "game-picker compact" : "game-picker"}>
      <Segmented label={t("Game")} value={familyOf(value)} options={FAMILIES} onChange={onChange} />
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
