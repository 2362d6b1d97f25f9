import "./styles/gamePicker.css";
import { t } from "../i18n";
import { GAMES, type GameId } from "../rules";
import { Segmented, Switch } from "./controls";
import { GAME_IDS } from "./router";
import { GAME_NAMES } from "./words";

/** An id is a game followed by its house rules, so a new rule fails the type check until it has a label. */
type Words<Text> = Text extends `${infer First}-${infer Rest}` ? First | Words<Rest> : Text;
type HouseRule = Exclude<Words<GameId>, GameId>;

const HOUSE_RULES: Record<HouseRule, { label: string; note: string }> = {
  draw1: { label: t("Draw one"), note: t("Instead of three") },
  draw3: { label: t("Draw three"), note: t("Instead of one") },
  split: { label: t("Split blocks"), note: t("Part of a run may move") },
};

const familyOf = (id: GameId) => GAMES[id].family as GameId;
const rulesOf = (id: GameId) => GAMES[id].houseRules as HouseRule[];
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
  const has = (id: GameId, rule: HouseRule) => rulesOf(id).includes(rule);
  const toggle = (rule: HouseRule) =>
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
                {HOUSE_RULES[rule].label}
              </label>
            ) : (
              <Switch key={rule} {...HOUSE_RULES[rule]} on={has(value, rule)} onChange={() => toggle(rule)} />
            ),
          )}
        </fieldset>
      )}
    </div>
  );
}
