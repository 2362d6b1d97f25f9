/** Reads a game record as the server's `rules/record.py` does, however it was typed or saved. */

import { list, locale, t } from "../../../i18n";
import { GAMES, type GameId, hasPlace, hasStandardNotation, isStandard, readTransfer } from "../../../rules";

export interface GameRecord {
  game: GameId;
  deal: string;
  /** A move in standard notation stays as it was typed, since reading it needs the cards. */
  moves: { move: string; line: number }[];
  /** Other header lines, such as the player and the date. */
  notes: Map<string, string>;
}

/** The message is for the player. */
export class Unreadable extends Error {
  constructor(
    reason: string,
    readonly line?: number,
  ) {
    super(line ? t("Line {line}: {reason}", { line, reason }) : reason);
  }
}

const WORD = String.raw`[\p{L}\p{N}_]`;
const HEADER = /^([\p{L}\p{Nl}\p{No}_][^:#]*):(.*)$/u;
// Moves have colons too. A line of them with a slip in it must be reported, never skipped as a header.
const LOOKS_LIKE_MOVES = new RegExp(
  `^(([DUR]|[ATJQK][CDHS])[ ,;:]|(([^:]*[ ,;])?${WORD}{1,3}|[^:]*[2-9ATJQK][CDHS]):${WORD}{1,2}>)`,
  "u",
);
const NUMBER = /^#? ?(?:ms ?)?(\d+|\d{1,3}(?:[,. '\u2019]\d{3})+)$/i;
/** The marks that a chat puts around code, with or without the name of a language. */
const FENCE = /^`{3,6}[A-Za-z]*$|^`{1,6}|`{1,6}$/g;
/** The lines that fc-solve prints around its moves. */
const FC_SOLVE =
  /^((-=)+-|This game is solveable\.|Total number of states checked is \d+\.|This scan generated \d+ states\.)$/;
const DEAL_DIGITS = 20;
const LINE_END = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;
const SIGNS = { "♣♧": "C", "♦♢": "D", "♥♡": "H", "♠♤": "S", "→": ">" };

export function readRecord(source: string | Uint8Array): GameRecord {
  const text = typeof source === "string" ? source : decoded(source);
  const headers = new Map<string, Header>();
  const moves: GameRecord["moves"] = [];
  for (const [index, typed] of text.replaceAll("\ufeff", "").split(LINE_END).entries()) {
    const [line, content] = [index + 1, typed.normalize("NFKC").trim().replace(FENCE, "").trim()];
    if (FC_SOLVE.test(content)) continue;
    const [, name, rest = ""] = (!LOOKS_LIKE_MOVES.test(plain(content)) && HEADER.exec(content)) || [];
    const [key, value] = [name?.trim().toLowerCase(), rest.trim()];
    if (
      key === undefined ||
      (key === "moves" && !/^\p{Nd}+$/u.test(uncommented(value).replaceAll(",", "")))
    ) {
      for (const move of movesIn(key ? value : content, line)) moves.push({ move, line });
    } else if ((key === "game" || key === "deal") && headers.has(key)) {
      throw new Unreadable(t("A second ''{key}'' line. A record holds one game.", { key }), line);
    } else {
      headers.set(key, { value, line });
    }
  }
  if (!headers.size && !moves.length) throw new Unreadable(t("The record is empty."));
  const [game, deal] = [take(headers, "game", "trigon"), take(headers, "deal", "1")];
  const notes = new Map([...headers].map(([key, { value }]) => [key, value]));
  const record = { game: gameIn(game), deal: dealIn(deal), moves, notes };
  const foreign = moves.find(({ move }) => !belongsTo(record.game, move));
  if (foreign) throw notAMove(foreign.move, foreign.line);
  return record;
}

function belongsTo(game: GameId, move: string): boolean {
  if (isStandard(move)) return hasStandardNotation(game);
  const transfer = readTransfer(move);
  return !transfer || (hasPlace(game, transfer.source) && hasPlace(game, transfer.target));
}

export function decoded(data: Uint8Array): string {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[data.subarray(0, 2).join()];
  try {
    return new TextDecoder(encoding, { fatal: !encoding }).decode(data);
  } catch {
    return new TextDecoder("windows-1252").decode(data);
  }
}

interface Header {
  value: string;
  line: number;
}

function take(headers: Map<string, Header>, key: string, example: string): Header {
  const header = headers.get(key);
  if (!header)
    throw new Unreadable(
      t("The record names no {key}. It needs a line like ''{key}: {example}''.", { key, example }),
    );
  headers.delete(key);
  return { ...header, value: uncommented(header.value) };
}

function gameIn({ value, line }: Header): GameId {
  const spelled = value
    .toLowerCase()
    .replace(/[\s,_-]|blocks/g, "")
    .replaceAll("drawone", "draw1")
    .replaceAll("drawthree", "draw3");
  const game = Object.keys(GAMES).find((id) => id.replaceAll("-", "") === spelled);
  if (game) return game as GameId;
  throw new Unreadable(
    t("There is no game {typed}. The games are {games}.", {
      typed: quoted(value, 40),
      games: list(Object.keys(GAMES)),
    }),
    line,
  );
}

function dealIn({ value, line }: Header): string {
  const digits = NUMBER.exec(spaced(value))?.[1]?.replace(/\D/g, "").replace(/^0+/, "");
  if (digits === undefined) {
    throw new Unreadable(
      t("The deal {typed} is not a number. Give the number that the race showed.", {
        typed: quoted(value, 40),
      }),
      line,
    );
  }
  if (digits && digits.length <= DEAL_DIGITS) return digits;
  throw new Unreadable(
    t("Deal numbers run from 1 to {last}.", { last: BigInt("9".repeat(DEAL_DIGITS)).toLocaleString(locale) }),
    line,
  );
}

function movesIn(text: string, line: number): string[] {
  const words = plain(text.replace(/#.*/, "")).split(/[ ,;]/).filter(Boolean);
  const slip = words.find((word) => !/^[DUR]$/.test(word) && !readTransfer(word) && !isStandard(word));
  if (slip === undefined) return words;
  throw notAMove(slip, line);
}

function notAMove(slip: string, line: number): Unreadable {
  return new Unreadable(
    t("{typed} is not a move. Moves look like D, U, R, 7H:3>5 or AS:W>F.", { typed: quoted(slip, 20) }),
    line,
  );
}

/** Cards and moves as people type them, respelled the one way that the server writes them. */
function plain(text: string): string {
  // Phones put a variation selector after a suit sign, and word processors turn -> into an arrow.
  const lettered = Object.entries(SIGNS).reduce(
    (text, [signs, letter]) => text.replace(new RegExp(`[${signs}]`, "g"), letter),
    text.replace(/\ufe0e|\ufe0f|\u200b|\u2060/g, ""),
  );
  return spaced(lettered.toUpperCase())
    .replace(/[- ]{1,4}>/g, ">")
    .replace(/ ?([:>]) ?/g, "$1")
    .replace(/10(?=[CDHS])/g, "T");
}

const spaced = (text: string): string => text.trim().replace(/\s+/g, " ");

/** Drops a trailing comment, but not the sign in `#12,345`. */
const uncommented = (value: string): string =>
  value.slice(0, 1) + value.slice(1).replace(/#.*/, "").trimEnd();

const quoted = (text: string, most: number): string => `'${[...text].slice(0, most).join("")}'`;
