import { t } from "../i18n";
import type { Failure } from "../protocol";
import { refusalText } from "./refusals";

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
