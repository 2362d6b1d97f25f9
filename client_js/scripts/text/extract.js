/** Prints a language's file with nothing yet translated. */

import { messagesIn, sources } from "./messages.js";

const messages = sources().flatMap(messagesIn);
console.log(JSON.stringify(Object.fromEntries(messages.map(({ text }) => [text, ""])), null, 2));
