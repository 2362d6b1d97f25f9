/** What every part of the owner's page shares. */

import type { ComponentChildren, ComponentProps } from "preact";
import { locale, t } from "../../i18n";
import { refetchAll } from "../../session/api";
import { ActionButton } from "../../ui/ActionButton";
import { toast } from "../../ui/toasts";

export const act = (doing: Promise<unknown>): Promise<void> =>
  doing.then(() => toast(t("Done."))).finally(() => refetchAll());

export const when = (at: number): string =>
  new Date(at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

export const ActButton = ({ run, ...rest }: ComponentProps<typeof ActionButton>) => (
  <ActionButton class="small" run={() => act(Promise.resolve(run()))} {...rest} />
);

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
    <ul class="lines">
      {of.map((item) => {
        const [text, buttons] = children(item);
        // A line that is asking first must not come to stand for another as the list changes.
        return (
          <li key={JSON.stringify(item)}>
            <div class="fill">{text}</div>
            {buttons}
          </li>
        );
      })}
    </ul>
  );
}
