/** Reading what people paste. */

export type Invitation = { code: string; watch: boolean } | { page: string };

/**
 * A room's code in any case or spacing, or a link to any page, alone or in a sentence. The server judges the code.
 * A link may use another of the server's addresses, so its page is the longest end of its path that `isPage` knows.
 */
export function readInvitation(typed: string, isPage: (path: string) => boolean): Invitation {
  const text = typed.normalize("NFKC");
  const room = (code: string, watch = false) => ({
    code: code.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase(),
    watch,
  });
  for (const [, path = "", rest = ""] of text.matchAll(/\/([\w/%-]+)([?#][\w=&#%.+-]*[\w-])?/g)) {
    const parts = path.split("/").filter(Boolean);
    const [, code, watch] = /(?:^|\/)r\/([^/]+)(\/watch)?$/i.exec(parts.join("/")) ?? [];
    if (code) return room(code, !!watch);
    const page = parts.map((_, from) => parts.slice(from).join("/")).find(isPage);
    // This browser is already in, and so needs no invitation's key.
    if (page) return { page: page + rest.replace(/[#&]key=.*/, "") };
  }
  return room(text);
}
