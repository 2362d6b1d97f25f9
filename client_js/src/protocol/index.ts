/** The protocol. All of it is generated from the server's structs, but for the compact arrays. */

import type { LeaderboardPage, Member, Protocol, Error as Refusal, RoomView, Settings } from "./generated";

export type * from "./generated";

export const SUBPROTOCOL = "samedeal.v1";
export const ACK = 1;
export const TOTALS = 2;
export const DIFF = 3;
export const PROGRESS = 4;
export const AHEAD = 5;
export const REACTIONS = ["👏", "🔥", "😂", "😱", "😭", "🤞"];

type Ack = [typeof ACK, seq: number, ...shown: number[]];
type NewTotals = [typeof TOTALS, ...totals: number[]];
export type Diff = [typeof DIFF, ...moves: [seat: number, move: string, ...shown: number[]][]];
type NewProgress = [typeof PROGRESS, ...seatsAndProgress: number[]];
type Ahead = [typeof AHEAD, ...shown: number[]];

export type Message =
  Ack | Ahead | NewTotals | Diff | NewProgress | Protocol["push"] | { type: "ok"; id: number };

export type RequestType = keyof Protocol["requests"];
export type Request = Protocol["requests"][RequestType]["asked"];
export type Fields<Type extends RequestType> = Omit<Protocol["requests"][Type]["asked"], "type" | "id">;
export type Reply<Type extends RequestType> = Protocol["requests"][Type]["reply"];
/** The fields may be left out if none is required. */
export type Asking<Type extends RequestType> = object extends Fields<Type> ? [Fields<Type>?] : [Fields<Type>];

export type Failure = Pick<Refusal, "code" | "text"> & Partial<Pick<Refusal, "reason" | "params">>;
export type Entry = LeaderboardPage["entries"][number];

export type Kind = Member["kind"];
export type Phase = RoomView["phase"];

export type Difficulty = Settings["difficulty"];

export type Occasion = RoomView["occasion"];
