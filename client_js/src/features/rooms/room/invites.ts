/** Reading what people paste. */

export type Invitation = { code: string; watch: boolean } | { key: string };

/** A code in any case or spacing, an invite link, or a watch-only link. The server judges the code. */
export function readInvitation(typed: string): Invitation {
  const text = typed.normalize("NFKC");
  const [, kind, name, watch] = /.*\/([rw])\/([\w-]+)(\/watch)?/i.exec(text) ?? [];
  if (name && kind === "w") return { key: name };
  return { code: (name ?? text).replace(/[^\p{L}\p{N}]/gu, "").toUpperCase(), watch: !!watch };
}
