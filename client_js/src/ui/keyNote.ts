import { t } from "../i18n";
import { KEY } from "../session/address";

/** The server's `KEY_DAYS`. */
const KEY_DAYS = 7;

/** What to tell whoever shares `text`, if it has a key to a private server. */
export const keyNote = (text: string): string | null =>
  KEY.test(text) ? t("This link lets people into the server for {days} days.", { days: KEY_DAYS }) : null;
