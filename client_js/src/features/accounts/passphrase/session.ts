import { session } from "../../../session";
import { readAccess, requestEntry, takeKey } from "./api";

const ASK_EVERY_MS = 2000;
const DAY_MS = 86_400_000;

takeKey();

// A browser does not say why a socket was refused. The device may have been shut out, or the server may have
// become private since this page loaded. A reload then shows the passphrase form.
setInterval(async () => {
  if (session.state.peek() !== "offline") return;
  if ((await readAccess().catch(() => null))?.inside === false) location.reload();
}, ASK_EVERY_MS);

// Only a private server turns robots away.
if (document.querySelector("meta[name=robots]")) {
  // Browsers drop a cookie after 400 days unless it is set again. A reload follows a visit that did so.
  const renew = () => requestEntry().catch(() => {});
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type !== "reload") renew();
  setInterval(renew, DAY_MS);
}
