import { useRef, useState } from "preact/hooks";
import { t } from "../../../i18n";
import { Details } from "../../../ui/controls";
import { Page } from "../../../ui/Page";
import { decoded, readRecord, Unreadable } from "./read";

/** Many times the longest game, and still quick to lay out in a text box. */
const MOST_BYTES = 500_000;
const TOO_LARGE = t("That is too large to be a game record.");
const EXAMPLE = "game: trigon\ndeal: 1\nD D AC:W>F D";

/** `onRead` gets only text that is a record. */
export function RecordForm({ initial, onRead }: { initial: string; onRead: (text: string) => void }) {
  const [text, setText] = useState(initial);
  const [problem, setProblem] = useState("");
  const box = useRef<HTMLTextAreaElement>(null);
  const read = (text: string) => {
    if (text.length > MOST_BYTES) return setProblem(TOO_LARGE);
    setText(text);
    try {
      readRecord(text);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      setProblem(error.message);
      if (box.current && error.line) selectLine(box.current, text, error.line);
      return;
    }
    onRead(text);
  };
  const open = (file: File) => {
    if (file.size > MOST_BYTES) return setProblem(TOO_LARGE);
    file.arrayBuffer().then(
      (data) => read(decoded(new Uint8Array(data))),
      () => setProblem(t("That file could not be read.")),
    );
  };
  const onDrop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  };
  return (
    <Page title={t("View a game record")}>
      <div class="record-form stack">
        <h1>{t("View a game record")}</h1>
        <p class="muted">
          {t(
            "A record is a game’s moves, written down. You can download one from any replay, under Details.",
          )}
        </p>
        <form
          class="panel stack"
          onSubmit={(event) => {
            event.preventDefault();
            read(text);
          }}
        >
          <label class="field">
            <span>{t("Paste a record, or drop its file here")}</span>
            <textarea
              ref={box}
              class="input record-text"
              value={text}
              placeholder={EXAMPLE}
              rows={9}
              autocapitalize="off"
              spellcheck={false}
              aria-invalid={!!problem}
              onInput={(event) => setText(event.currentTarget.value)}
              onDrop={onDrop}
            />
          </label>
          {problem && (
            <p class="notice danger record-problem" role="alert">
              {problem}
            </p>
          )}
          <div class="row">
            <button type="submit" class="button primary">
              {t("View the game")}
            </button>
            <label class="button record-file">
              {t("Open a file")}
              <input
                class="visually-hidden"
                type="file"
                onChange={({ currentTarget: input }) => {
                  if (input.files?.[0]) open(input.files[0]);
                  // The same file, once mended, must count as a change.
                  input.value = "";
                }}
              />
            </label>
          </div>
        </form>
        <Notation />
      </div>
    </Page>
  );
}

function selectLine(box: HTMLTextAreaElement, text: string, line: number): void {
  box.value = text;
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

const NOTATION = {
  "game: trigon": t("The game"),
  "deal: 12345": t("The deal’s number"),
  D: t("Draw"),
  "7H:3>5": t("The 7 of hearts, with whatever lies on it, from pile 3 to pile 5"),
  "AS:W>F": t("The Ace of spades from the waste to a foundation"),
  "7H:3>C": t("The 7 of hearts from pile 3 to a free cell"),
  "5a 85 6h": t("FreeCell’s standard notation: from and to, with cells a to d, and h for a foundation"),
  "U R": t("Undo, restart"),
  "# …": t("A comment"),
};

function Notation() {
  return (
    <Details label={t("What a record holds")}>
      <dl class="small record-notation">
        {Object.entries(NOTATION).map(([written, meaning]) => (
          <div key={written}>
            <dt>
              <code>{written}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p class="small muted">
        {t("What you paste stays in this browser: the server is asked only for the deal.")}
      </p>
    </Details>
  );
}
