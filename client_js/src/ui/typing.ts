/** Carries what has been typed, and not yet sent, across a reload. */

import { load, save } from "../storage";

type Field = HTMLInputElement | HTMLTextAreaElement;

const FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file], [readonly])";

/** The page's text fields by their position in the DOM, which unlike a label is the same in every language. */
function fields(): Map<string, Field> {
  const found = new Map<string, Field>();
  for (const field of document.querySelectorAll<Field>(FIELDS)) {
    let place = "";
    for (let at: Element | null = field; at; at = at.parentElement) place += `${at.classList[0] ?? ""}/`;
    while (found.has(place)) place += "+";
    found.set(place, field);
  }
  return found;
}

export function reloadWithTyping(): void {
  const typed = [...fields()].filter(([, { value }]) => value).map(([place, { value }]) => [place, value]);
  save("typing", typed, "tab");
  location.reload();
}

/** Refills each field as it appears, until the player goes to another page. */
export function restoreTyping(): void {
  const typed = new Map(load<[string, string][]>("typing", "tab"));
  if (!typed.size) return;
  save("typing", null, "tab");
  const { pathname } = location;
  const observer = new MutationObserver(() => {
    if (!typed.size || location.pathname !== pathname) return observer.disconnect();
    for (const [place, field] of fields()) {
      if (!typed.has(place)) continue;
      field.value = typed.get(place) ?? "";
      field.dispatchEvent(new Event("input", { bubbles: true }));
      typed.delete(place);
    }
  });
  observer.observe(document.body, { subtree: true, childList: true });
}
