/** The shapes of docs/protocol.md. */

import type { GameId, Known } from "../rules";

export const SUBPROTOCOL = "samedeal.v1";
export const ACK = 1;
export const TOTALS = 2;
export const DIFF = 3;
export const REACTIONS = ["👏", "🔥", "😂", "😱", "😭", "🤞"];

export type Kind = "person" | "bot" | "ghost";
export type Phase = "lobby" | "countdown" | "racing" | "finished";
export type Status = "racing" | "won" | "lost" | "resigned" | "unfinished";
export type Verdict = "winnable" | "unwinnable" | "unknown";
export type Difficulty = "easy" | "medium" | "hard";

export interface Player {
  id: string;
  name: string;
}

export interface Settings {
  game: GameId;
  seed: string | null;
  difficulty: Difficulty;
  undo: boolean;
  hints: boolean;
  time_limit: number;
  grace: number | null;
  countdown: number;
  watching: "live" | "delayed" | "progress";
  public: boolean;
}

export interface Member extends Player {
  kind: Kind;
  ready: boolean;
  online: boolean;
  wins: number;
  points: number;
}

export interface Racer extends Player {
  kind: Kind;
  status: Status;
  place: number;
  foundation: number;
  best: number;
  down: number;
  moves: number;
  ms: number;
}

export interface Race {
  id: string;
  number: number;
  settings: Settings;
  origin: "sealed" | "numbered" | "ghost" | "daily";
  commitment: string | null;
  deal: string | null;
  salt: string | null;
  cards: number[] | null;
  starts: number;
  deadline: number;
  ended: number | null;
  racers: Racer[];
}

export interface Appraisal {
  deal: string;
  verdict: Verdict;
  next: string | null;
}

export interface Room {
  phase: Phase;
  daily: string | null;
  settings: Settings;
  deal: Appraisal | null;
  host: string | null;
  members: Member[];
  race: Race | null;
}

export interface Snapshot {
  race: string;
  seat: number;
  from: number;
  moves: string[];
  cards: Known;
}

export interface OwnSnapshot extends Snapshot {
  /** The id of its last move. */
  last: number;
}

export interface Chat {
  n: number;
  player: string;
  name: string;
  text: string;
  reaction: boolean;
  at: number;
}

export interface Failure {
  code: string;
  text: string;
}

export interface Welcome {
  player: Player | null;
  token: string | null;
  recovery: string | null;
  now: number;
  build: string;
}

export interface Request {
  type: string;
  id: number;
  [field: string]: unknown;
}

export type Ack = [typeof ACK, seq: number, ...shown: number[]];
export type NewTotals = [typeof TOTALS, ...totals: number[]];
export type Diff = [typeof DIFF, ...moves: [seat: number, move: string, ...shown: number[]][]];

export type Message =
  | Ack
  | NewTotals
  | Diff
  | { type: "ok"; id: number }
  | ({ type: "error"; id: number } & Failure)
  | ({ type: "removed" } & Failure)
  | ({ type: "room" } & Room)
  | ({ type: "board" } & OwnSnapshot)
  | ({ type: "watched" } & Snapshot)
  | ({ type: "chat" } & Chat)
  | { type: "stuck"; race: string; moves: number }
  | { type: "waiting"; waiting: boolean }
  | { type: "results" };
