/** Every address derives from the page's base, so a proxy can serve the client under any path. */

const BASE = new URL(document.baseURI);

// The server writes a relative base, which would move with each change of page.
document.querySelector("base")?.setAttribute("href", BASE.href);

/** The full address of `path`, which has no leading slash. */
export const addressOf = (path: string): string => new URL(path, BASE).href;

/** The reverse of `addressOf`, without query or fragment; null for an address that is not ours. */
export function pathOf(url: URL): string | null {
  const ours = url.origin === BASE.origin && url.pathname.startsWith(BASE.pathname);
  return ours ? url.pathname.slice(BASE.pathname.length).replace(/\/$/, "") : null;
}

/** An invitation's key for a private server, to the end of its link. A fragment never reaches a server's log. */
export const KEY = /[#&]key=(\w+).*/;

export const withKey = (link: string, key: string | null | undefined): string =>
  key ? `${link}${link.includes("#") ? "&" : "#"}key=${key}` : link;
