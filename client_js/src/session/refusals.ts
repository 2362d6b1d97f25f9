import { language, locale, t } from "../i18n";
import { catalogue } from "../i18n/language";
import { formatted } from "../i18n/messages";
import type { Failure } from "../protocol";
import { cardWords } from "../rules/cards";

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
