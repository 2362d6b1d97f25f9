/** Judges whom an address can reach. */

const OWN_MACHINE = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;
const PRIVATE_NUMBER =
  /^(10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+$/;
const PRIVATE_NAME = /^(\[f[cde].*|[^.:]+|.+\.(local|lan|home|internal|home\.arpa))$/;

export function reachOf(address: string): "machine" | "network" | "world" {
  const { hostname } = new URL(address);
  if (OWN_MACHINE.test(hostname)) return "machine";
  return PRIVATE_NUMBER.test(hostname) || PRIVATE_NAME.test(hostname) ? "network" : "world";
}
