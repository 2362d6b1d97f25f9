import { useState } from "preact/hooks";
import { t } from "../i18n";
import { choose, LANGUAGES, language } from "../i18n/language";
import { Problem } from "./controls";
import { reloadWithTyping } from "./typing";

/** In that language itself, for someone who cannot read this one. */
export function languageName(code: string): string {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name.charAt(0).toLocaleUpperCase(code) + name.slice(1);
}

/** Buttons rather than radios, since an arrow key must not reload the page. */
export function Languages() {
  const [refused, setRefused] = useState(false);
  const switchTo = (code: string) => {
    // Without storage, a reload would not change the language and would lose the player's seat.
    if (!choose(code)) setRefused(true);
    else if (code !== language) reloadWithTyping();
  };
  return (
    <fieldset class="field" aria-label={t("Language")}>
      <div class="segmented languages">
        {LANGUAGES.map((code) => (
          <button
            key={code}
            type="button"
            lang={code}
            aria-current={code === language || undefined}
            onClick={() => switchTo(code)}
          >
            {languageName(code)}
          </button>
        ))}
      </div>
      {refused && (
        <Problem>
          {t("This browser blocks site data, so only its own language setting can change this.")}
        </Problem>
      )}
    </fieldset>
  );
}
