import { refusalText } from "../i18n";
import type { Failure } from "../protocol";

/** The server said no. The message is for the player. */
export class Refused extends Error {
  readonly code: string;

  constructor(failure: Failure) {
    super(refusalText(failure));
    this.code = failure.code;
  }
}

/** Unlike `crypto.randomUUID`, this works on plain http. */
export const newId = (): number => crypto.getRandomValues(new Uint32Array(1))[0] || 1;
