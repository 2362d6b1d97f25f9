import type { GameId } from "../rules";
import { choose } from "./address";
import { Segmented } from "./controls";

const FAMILIES = [
  ["trigon", "Trigon"],
  ["thoughtful", "Thoughtful"],
] as const;
const HOUSE_RULES = [
  ["draw1", "Draw one"],
  ["split", "Split blocks"],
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
      <Segmented label="Game" value={family} options={FAMILIES} onChange={(game) => choose({ game })} />
      {family === "thoughtful" && (
        <fieldset class="filters-rules" aria-label="House rules">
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
