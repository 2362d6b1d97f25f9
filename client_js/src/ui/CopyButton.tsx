import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { Icon } from "./Icon";
import { keyNote } from "./keyNote";
import { toast } from "./toasts";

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

interface Props {
  text: string;
  class?: string;
  children: ComponentChildren;
}

export function CopyButton({ text, class: look = "button", children }: Props) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), 2000) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);
  const onClick = async () => {
    if (await copy(text)) setCopied(true);
    else prompt(t("Copy this:"), text);
    const note = keyNote(text);
    if (note) toast(note);
  };
  return (
    <button type="button" class={look} aria-live="polite" onClick={onClick}>
      <Icon name={copied ? "check" : "copy"} />
      {copied ? t("Copied") : children}
    </button>
  );
}
