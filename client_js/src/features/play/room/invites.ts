/** Reading what people paste, and judging whom an address can reach. */

export type Invitation = { code: string; watch: boolean } | { key: string };

/** A code in any case or spacing, an invite link, or a watch-only link. The server judges the code. */
export function readInvitation(typed: string): Invitation {
  const text = typed.normalize("NFKC");
  const [, kind, name, watch] = /.*\/([rw])\/([\w-]+)(\/watch)?/i.exec(text) ?? [];
  if (name && kind === "w") return { key: name };
  return { code: (name ?? text).replace(/[^\p{L}\p{N}]/gu, "").toUpperCase(), watch: !!watch };
}

const OWN_MACHINE = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;
const PRIVATE_NUMBER =
  /^(10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+$/;
const PRIVATE_NAME = /^(\[f[cde].*|[^.:]+|.+\.(local|lan|home|internal|home\.arpa))$/;

export function reachOf(address: string): "machine" | "network" | "world" {
  const { hostname } = new URL(address);
  if (OWN_MACHINE.test(hostname)) return "machine";
  return PRIVATE_NUMBER.test(hostname) || PRIVATE_NAME.test(hostname) ? "network" : "world";
}
