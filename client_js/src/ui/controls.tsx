import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { t } from "../i18n";

interface ChoiceProps<T, Text = string> {
  label: string;
  value: T;
  options: readonly (readonly [T, Text])[];
  onChange: (value: T) => void;
}

export function Segmented<T extends string>(props: ChoiceProps<T, ComponentChildren>) {
  const { label, value, options, onChange } = props;
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segmented">
        {options.map(([option, text]) => (
          <label key={option}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Select<T>({ label, value, options, onChange }: ChoiceProps<T>) {
  const pick = (index: number) => options[index] && onChange(options[index][0]);
  return (
    <label class="field">
      <span>{label}</span>
      <select class="input" onChange={(event) => pick(event.currentTarget.selectedIndex)}>
        {options.map(([option, text]) => (
          <option key={text} selected={option === value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** An error message, which a screen reader announces. */
export const Problem = ({ children }: { children: ComponentChildren }) => (
  <p class="notice danger" role="alert">
    {children}
  </p>
);

interface SwitchProps {
  label: string;
  note?: string;
  on: boolean;
  onChange: (on: boolean) => void;
}

export function Switch({ label, note, on, onChange }: SwitchProps) {
  return (
    <label class="switch">
      <span>
        {label} <span class="switch-note small muted">{note}</span>
      </span>
      <input type="checkbox" checked={on} onChange={() => onChange(!on)} />
    </label>
  );
}

/** Folds away what few people need, so that a page shows its main action first. */
export const Details = ({ label, children }: { label?: string; children: ComponentChildren }) => (
  <details class="details">
    <summary>{label ?? t("Details")}</summary>
    <div class="stack">{children}</div>
  </details>
);
