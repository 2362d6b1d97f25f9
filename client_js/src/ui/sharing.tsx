import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../i18n";
import { addressOf, session } from "../session";
import { KEY, withKey } from "../session/address";
import { route, useApi } from "../session/api";
import { reachOf } from "./addressReach";
import { LazyPart } from "./feature";
import { Icon } from "./Icon";
import { toast } from "./toasts";

const RENEW_KEY_MS = 3_600_000;

/** For several links, at the cost of one request. */
export function useLinks() {
  const { data, reload: renew } = useApi(route("api/server", {}));
  const key = data?.key;
  const isPrivate = !!key;
  // Keys expire and can be cancelled, so a page that stays open fetches a new one.
  useEffect(() => {
    if (!isPrivate) return;
    const timer = setInterval(renew, RENEW_KEY_MS);
    let isListening = false;
    const stop = session.listen({
      // On a socket that is open already this is called at once, when the key is fresh.
      enter: () => isListening && renew(),
      receive: (message) => !Array.isArray(message) && message.type === "keys_changed" && renew(),
    });
    isListening = true;
    return () => {
      clearInterval(timer);
      stop();
    };
  }, [isPrivate]);
  const base = data?.url ? `${data.url}/` : addressOf("");
  return { base, isPrivate, key, invitation: (path: string) => withKey(base + path, key) };
}

/** The address to give to other devices: the one that the server names, or else this page's own. */
export const useSharedBase = (): string => useLinks().base;

/** A link to `path` that also lets its reader into a private server. */
export const useInvitation = (path: string): string => useLinks().invitation(path);

/** Says where a link works, and for how long. */
export function LinkScopeNote({ base }: { base: string }) {
  const note = keyExpiryNote(base);
  return (
    <>
      {note && <p class="small">{note}</p>}
      <AddressWarning base={base} />
    </>
  );
}

function AddressWarning({ base }: { base: string }) {
  const reach = reachOf(base);
  if (reach === "world") return null;
  if (reach === "network")
    return <p class="small">{t("The link works only on the same Wi-Fi or network.")}</p>;
  return (
    <p class="notice gold">
      {rich(
        "<strong>Other devices cannot open this link.</strong> It works only on this computer. The window in which you started Same Deal says how to let others in.",
      )}
    </p>
  );
}

/** The server's `KEY_DAYS`. */
const KEY_DAYS = 7;

/** What to tell whoever shares `text`, if it has a key to a private server. */
const keyExpiryNote = (text: string): string | null =>
  KEY.test(text) ? t("This link lets people into the server for {days} days.", { days: KEY_DAYS }) : null;

/** Plain http has no clipboard API, but there a page may still answer the copy command. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    // Safari runs the command only while something is selected.
    getSelection()?.selectAllChildren(document.querySelector("dialog[open]") ?? document.body);
    const copied = document.execCommand("copy");
    getSelection()?.removeAllRanges();
    document.removeEventListener("copy", fill);
    return copied;
  }
}

interface CopyButtonProps {
  text: string;
  class?: string;
  children: ComponentChildren;
}

export function CopyButton({ text, class: className = "button", children }: CopyButtonProps) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), 2000) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);
  const onClick = async () => {
    if (await copy(text)) setCopied(true);
    else prompt(t("Copy this:"), text);
    const note = keyExpiryNote(text);
    if (note) toast(note);
  };
  return (
    <button type="button" class={className} aria-live="polite" onClick={onClick}>
      <Icon name={copied ? "check" : "copy"} />
      {copied ? t("Copied") : children}
    </button>
  );
}

interface ShareProps {
  text: string;
  class?: string;
  children?: string;
}

/** A ready-made line, and a link that invites its reader to `path`. */
export const ShareButton = ({ text, path, ...rest }: ShareProps & { path: string }) => (
  <ShareText text={`${text}\n${useInvitation(path)}`} {...rest} />
);

/** Gives text to the device's share sheet, or else to its clipboard. */
export function ShareText({ text, class: className = "button", children = t("Share") }: ShareProps) {
  if (!navigator.share) {
    return (
      <CopyButton text={text} class={className}>
        {children}
      </CopyButton>
    );
  }
  const note = keyExpiryNote(text);
  // Closing the sheet rejects, and is no failure.
  const share = () =>
    navigator.share({ text }).then(
      () => note && toast(note),
      () => {},
    );
  return (
    <button type="button" class={className} onClick={share}>
      {children}
    </button>
  );
}

const loadSquares = () => import("./QrSquares").then((m) => m.QrSquares);

/** Its place is kept while the encoder loads. */
export function QrCode({ text, label }: { text: string; label: string }) {
  return (
    <svg class="qr" viewBox="0 0 1 1" role="img" aria-label={label}>
      <LazyPart load={loadSquares} props={{ text }} />
    </svg>
  );
}
