import { useId, useState } from "preact/hooks";
import { Problem } from "./controls";

interface Props {
  label: string;
  action: string;
  initial?: string;
  placeholder?: string;
  autofocus?: boolean;
  primary?: boolean;
  /** Its error's message is shown under the field. */
  onSubmit: (text: string) => Promise<unknown>;
}

/** One line of text and a button. What was typed stays if it is refused. */
export function TextForm({ label, action, initial = "", placeholder, autofocus, primary, onSubmit }: Props) {
  const id = useId();
  const [text, setText] = useState(initial);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setProblem("");
    onSubmit(text.trim())
      .catch((error: Error) => setProblem(error.message))
      .finally(() => setBusy(false));
  };
  return (
    <form class="text-form" onSubmit={submit}>
      <label for={id}>{label}</label>
      <input
        id={id}
        class="input"
        value={text}
        placeholder={placeholder}
        required
        maxLength={300}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        ref={(input) => void (autofocus && !text && input?.focus())}
        autofocus={autofocus}
        aria-invalid={!!problem}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class={primary ? "button primary" : "button"} aria-busy={busy}>
        {action}
      </button>
      {problem && <Problem>{problem}</Problem>}
    </form>
  );
}
