// On a page in the pseudo-language: words in plain letters, and text that does not fit where it stands.
(given) => {
  const faults = new Set();
  const notOurs = new RegExp(given, "g");
  const checkWords = (text) => {
    if (/[a-z]{2}/.test(text.replace(notOurs, ""))) faults.add(`untranslated: ${text.trim()}`);
  };

  const checkFit = (node) => {
    const range = new Range();
    range.selectNode(node);
    const text = range.getBoundingClientRect();
    let isOwnBox = true;
    for (let outer = node.parentElement; outer; outer = outer.parentElement) {
      const { display, overflowX, textOverflow, position } = getComputedStyle(outer);
      const isCutOnPurpose = textOverflow === "ellipsis" || outer.matches(".facts");
      if (isCutOnPurpose || (overflowX === "auto" && outer.localName !== "dialog")) return;
      if (display === "inline" || display === "contents") continue;
      const box = outer.getBoundingClientRect();
      const isButton = outer.matches("button, .button");
      // Beyond its own box, only what shows an edge matters: a table may reach into its panel's padding.
      const hasEdge = isOwnBox || isButton || overflowX !== "visible" || outer.matches("body, .panel, .felt");
      const spill = Math.max(box.left - text.left, text.right - box.right, isButton && text.bottom - box.bottom - 2);
      if (hasEdge && spill > 1) return faults.add(`outside ${outer.localName}.${outer.className}: ${node.data}`);
      if (position === "absolute" || position === "fixed") return;
      isOwnBox = false;
    }
  };

  checkWords(document.title);
  for (const element of document.querySelectorAll("body *:not(noscript, code, kbd)")) {
    // The names of the languages are each in their own.
    if (element.lang) continue;
    for (const name of ["aria-label", "aria-valuetext", "alt", "placeholder", "title"]) {
      checkWords(element.getAttribute(name) ?? "");
    }
    for (const node of element.childNodes) {
      if (!(node instanceof Text)) continue;
      checkWords(node.data);
      if (node.data.trim() && element.checkVisibility() && !element.closest(".visually-hidden, svg")) checkFit(node);
    }
  }
  return [...faults];
}
