import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** What the server must have promised for this deal. `crypto.subtle` would be missing on plain http. */
export const commitmentTo = (deal: string, salt: string): string =>
  bytesToHex(sha256(utf8ToBytes(`${deal}:${salt}`)));
