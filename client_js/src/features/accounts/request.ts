import type { SignInAsked } from "../../protocol";
import { stored } from "../../storage";

/** This device's request to sign in, while it waits for approval. It is stored so that it survives a reload. */
export const signInRequest = stored<(SignInAsked & { duplicate: boolean }) | null>("sign-in", null, "tab");
