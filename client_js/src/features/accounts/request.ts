import type { SignInAsked } from "../../protocol";
import { stored } from "../../storage";

export interface SignInRequest extends SignInAsked {
  /** Whether this browser's present player is the same person, who found their own name taken. */
  duplicate: boolean;
}

/** This device's request to sign in, while it waits for approval. It is stored so that it survives a reload. */
export const signInRequest = stored<SignInRequest | null>("sign-in", null, "tab");
