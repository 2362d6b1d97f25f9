/** What every part of the owner's page shares: reading afresh after an act, and a button that does one. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { locale, t } from "../../i18n";
import type { Route } from "../../session/api";
import { useLive } from "../../session/useLive";
import { Confirm } from "../../ui/Confirm";
import { report, toast } from "../../ui/toasts";

export const version = signal(0);

export const useFresh = <T,>(path: Route<T>) => useLive(path, version.value);

export const act = (doing: Promise<unknown>): Promise<void> =>
  doing.then(() => toast(t("Done."))).finally(() => version.value++);

export const when = (at: number): string =>
  new Date(at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

interface Props {
  run: () => Promise<unknown>;
  /** Asked first. */
  warning?: { title: string; text: string };
  children: string;
}

export function ActButton({ run, warning, children }: Props) {
  const [step, setStep] = useState<"idle" | "asking" | "busy">("idle");
  const go = () => {
    setStep("busy");
    act(run())
      .catch(report)
      .finally(() => setStep("idle"));
  };
  const press = () => step === "idle" && (warning ? setStep("asking") : go());
  return (
    <>
      <button type="button" class="button small" aria-busy={step === "busy"} onClick={press}>
        {children}
      </button>
      {step === "asking" && warning && (
        <Confirm title={warning.title} action={children} onConfirm={go} onClose={() => setStep("idle")}>
          {warning.text}
        </Confirm>
      )}
    </>
  );
}

export function Section({ title, children }: { title: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="panel stack">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface LinesProps<T> {
  of: readonly T[];
  none: string;
  /** What the line says, and its buttons. */
  children: (item: T) => [ComponentChildren, ComponentChildren?];
}

export function Lines<T>({ of, none, children }: LinesProps<T>) {
  if (!of.length) return <p class="muted">{none}</p>;
  return (
    <ul class="owner-lines">
      {of.map((item) => {
        const [text, buttons] = children(item);
        // A line that is asking first must not come to stand for another as the list changes.
        return (
          <li key={JSON.stringify(item)}>
            <div>{text}</div>
            {buttons}
          </li>
        );
      })}
    </ul>
  );
}
