/** The shapes of docs/http.md. */

import type { Card, GameId } from "../rules";
import type { Difficulty, Kind, Race, Racer, Settings, Status } from "./index";

export interface Paged {
  page: number;
  size: number;
  total: number;
}

interface Ranked {
  rank: number;
  player: string;
  name: string;
}

/** `moves`, `race` and `seat` are null while a daily deal is secret. */
export interface TimeEntry extends Ranked {
  ms: number;
  at: number;
  moves: number | null;
  race: string | null;
  seat: number | null;
  difficulty: Difficulty | null;
  undo: boolean;
}

export interface RatingEntry extends Ranked {
  rating: number;
  races: number;
  provisional: boolean;
}

export type Entry = TimeEntry | RatingEntry | (Ranked & { wins: number });

export interface Leaderboard<E extends Entry = Entry> extends Paged {
  game: GameId;
  board: "fastest" | "wins" | "rating" | "deal" | "daily";
  entries: E[];
  me: (E & { page: number }) | null;
}

export interface DailyBoard extends Leaderboard<TimeEntry> {
  day: string;
  now: number;
  ends: number;
  opens: number;
  deal: string | null;
  started: boolean;
  attempt: PastRace | null;
}

export interface Career {
  races: number;
  wins: number;
  streak: number;
  best_streak: number;
  best: TimeEntry | null;
  rating: RatingEntry | null;
  chart: [at: number, rating: number][];
  rivals: { player: string; name: string; ahead: number; behind: number; level: number }[];
}

export interface Profile {
  name: string;
  bot: boolean;
  games: Partial<Record<GameId, Career>>;
}

export interface PastRace {
  race: string | null;
  seat: number | null;
  game: GameId;
  origin: Race["origin"];
  settings: Settings;
  at: number;
  status: Status;
  place: number;
  best: number;
  ms: number;
  ranked: boolean;
  void: boolean;
  rivals: { player: string | null; name: string; kind: Kind }[];
}

export type Step = readonly [ms: number, move: string, foundation?: number];

export interface RecordedRacer extends Omit<Racer, "id"> {
  player: string | null;
  void: boolean;
  steps: Step[];
}

export interface RecordedRace {
  id: string;
  game: GameId;
  origin: Race["origin"];
  settings: Settings;
  deal: string;
  cards: Card[];
  ended: number;
  racers: RecordedRacer[];
}

export type Review =
  | { verdict: "mistake"; number: number; played: string; better: string; line: string[] }
  | { verdict: "winnable"; line: string[] }
  | { verdict: "won" | "unwinnable" | "unknown"; line: null };
