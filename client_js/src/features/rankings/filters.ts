import type { ComponentChildren } from "preact";
import type { GameId } from "../../rules";
import { queryChoice, setQuery } from "../../ui/router";

export interface Filter<T = string> {
  label: string;
  value: T;
  options: readonly (readonly [T, string])[];
  onChange(value: T): void;
}

/** A list of players, and the choices that led to it. */
export interface Leaderboard {
  game: GameId;
  /** What the list is ranked by. */
  board: Filter;
  /** An empty value leaves everything in. */
  narrowing: Filter[];
  about: string;
  list: ComponentChildren;
}

/** A choice that is kept in the address's parameter `name`. */
export function filter<T extends string>(
  name: string,
  label: string,
  options: Filter<T>["options"],
): Filter<T> {
  const values = options.map(([value]) => value);
  return {
    label,
    value: queryChoice(name, values),
    options,
    onChange: (value) => setQuery({ [name]: value }),
  };
}
