import { t } from "../i18n";
import type { GameId } from "../rules";
import { choose } from "./address";
import { Segmented } from "./controls";

const FAMILIES = [
  ["trigon", t("Trigon")],
  ["thoughtful", t("Thoughtful")],
] as const;
const HOUSE_RULES = [
  ["draw1", t("Draw one")],
  ["split", t("Split blocks")],
] as const;

/** Two games and two house rules, which together name one of the five game ids. */
export function GamePicker({ game }: { game: GameId }) {
  const family = game === "trigon" ? game : "thoughtful";
  const toggle = (toggled: string) => {
    const rules = HOUSE_RULES.map(([rule]) => rule).filter(
      (rule) => game.includes(rule) !== (rule === toggled),
    );
    choose({ game: [family, ...rules].join("-") });
  };
  return (
    <div class="filters-game">
      <Segmented label={t("Game")} value={family} options={FAMILIES} onChange={(game) => choose({ game })} />
      {family === "thoughtful" && (
        <fieldset class="filters-rules" aria-label={t("House rules")}>
          {HOUSE_RULES.map(([rule, label]) => (
            <label key={rule}>
              <input type="checkbox" checked={game.includes(rule)} onChange={() => toggle(rule)} />
              {label}
            </label>
          ))}
        </fieldset>
      )}
    </div>
  );
}
