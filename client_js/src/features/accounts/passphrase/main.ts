/** The page that a stranger gets at any address. It is built apart, since the client needs the passphrase. */

import type { HttpError } from "../../../protocol";
import { requestEntry, takeKey } from "./api";

const key = takeKey();
// Someone with a good key is spared the form's code and its language.
if (key) requestEntry(key).then(() => location.reload(), ask);
else ask();

function ask(answer?: HttpError): void {
  import("./PassphraseForm").then(({ showForm }) => showForm(answer?.reason === "wrong_passphrase"));
  // An invitation to this very address does not load the page again.
  addEventListener("hashchange", () => location.reload());
}
