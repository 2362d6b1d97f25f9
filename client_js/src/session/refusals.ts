import { language, locale, t } from "../i18n";
import { catalogue } from "../i18n/language";
import { formatted } from "../i18n/messages";
import type { Failure } from "../protocol";
import { cardWords } from "../rules/cards";

/** A request that the server refused. The message is worded for the player. */
export class Refused extends Error {
  readonly code: string;

  constructor(failure: Failure) {
    super(refusalText(failure));
    this.code = failure.code;
  }
}

/** Unlike `crypto.randomUUID`, this works on plain http. */
export const newId = (): number => crypto.getRandomValues(new Uint32Array(1))[0] || 1;

/** A nonce lets the server recognise a resent request, even on a socket that has no player yet. */
export const newNonce = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** For a request that was given up before its answer came. It may or may not have taken effect. */
export const interrupted = (): Refused =>
  new Refused({ code: "interrupted", text: t("That was interrupted before the server answered.") });

/** The params that the server gives as a card's number. */
const CARDS = ["card", "onto"];

/**
 * A refusal in the player's language. The server's `text` is English, so other languages look up its reason.
 * A failure without one is the client's own, and already worded.
 */
export function refusalText({ text, reason, params = {} }: Omit<Failure, "code">): string {
  if (language === "en" || !reason) return text;
  const message = catalogue?.refusals[reason];
  if (!message) return t("The server turned that down.");
  const spelled = Object.entries(params).map(([name, value]) => [
    name,
    CARDS.includes(name) ? cardWords(Number(value)) : value.toLocaleString(locale),
  ]);
  return formatted(message, Object.fromEntries(spelled)) as string;
}
