/** A page keeps its choices in the address, so that any view can be linked to and the back button works. */

import { GAMES, type GameId } from "../rules";
import { here, navigate } from "./router";

type Params = Record<string, string | number | null | undefined>;

/** Leaves out the parameters that have no value. */
export function withQuery(path: string, params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query}` : path;
}

/** This page's address, with some parameters changed or removed. */
export const withParams = (changes: Params): string =>
  withQuery(here.value.path, { ...Object.fromEntries(here.value.query), ...changes });

/** A new choice starts a list again from its first page. */
export const choose = (changes: Params): void => navigate(withParams({ ...changes, page: null }));

/** The parameter if it is one of `values`, and otherwise the first of them. */
export function chosen<T extends string>(name: string, values: readonly [T, ...T[]] | readonly T[]): T {
  return values.find((value) => value === here.value.query.get(name)) ?? (values[0] as T);
}

export const GAME_IDS = Object.keys(GAMES) as GameId[];

export function wholeNumber(name: string): number | null {
  const text = here.value.query.get(name) ?? "";
  return /^\d{1,6}$/.test(text) ? Number(text) : null;
}

interface Seat {
  race: string | null;
  seat: number | null;
}

/** Null while the race is secret. */
export const replayOf = ({ race, seat }: Seat): string | null =>
  race === null ? null : withQuery(`race/${race}`, { seat });

export const ghostOf = ({ race, seat }: Seat): string => `ghost/${race}/${seat}`;

/** The position after a seat's first `moves` moves, to play again without a clock. */
export const playAgainOf = ({ race, seat }: Seat, moves: number): string => `race/${race}/${seat}/${moves}`;
