/** The server names its bots and deleted players in English. They are translated once, as they arrive. */

import { t } from "../i18n";

// Not text: the server's names. No player can take the first.
const [DELETED, BOT] = ["Deleted player", /^(Slow|Medium|Fast) bot(?= \d+$|$)/];

const botName = (_: string, speed: string): string =>
  t("{speed, select, slow {Slow bot} medium {Medium bot} other {Fast bot}}", { speed: speed.toLowerCase() });

/** Changes a message or a reply in place. */
export function translateNames<T>(data: T): T {
  if (typeof data !== "object" || data === null) return data;
  const fields = data as Record<string, unknown>;
  for (const [key, value] of Object.entries(fields)) {
    if (value === DELETED && key !== "text") fields[key] = t("Deleted player");
    else translateNames(value);
  }
  const { kind, name } = fields;
  if ((kind === "bot" || kind === "ghost") && typeof name === "string")
    fields.name = name.replace(BOT, botName);
  return data;
}
