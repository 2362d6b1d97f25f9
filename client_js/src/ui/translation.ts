/**
 * Keeps the page alive under a browser's own translation, which swaps text nodes for `<font>` elements.
 * Preact would go on writing to the nodes that were taken out. So they are put back, empty, and when one
 * changes, its parent returns to the original text for the translator to start on again.
 */

const originals = new WeakMap<Node, Map<Text, string>>();
const isFont = (node: Node) => node.nodeName === "FONT";

function putBack({ target, removedNodes, nextSibling }: MutationRecord): void {
  const texts = originals.get(target) ?? new Map();
  originals.set(target, texts);
  for (const node of removedNodes) {
    if (!(node instanceof Text) || node.parentNode) continue;
    if (!texts.has(node)) texts.set(node, node.data);
    node.data = "";
    target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null);
  }
}

function untranslate(parent: Node, rewritten: Set<Node>): void {
  const texts = originals.get(parent);
  if (!texts) return;
  originals.delete(parent);
  for (const font of [...parent.childNodes].filter(isFont)) font.remove();
  for (const [node, data] of texts) if (!rewritten.has(node)) node.data = data;
}

export function surviveTranslation(root: Node): void {
  const observer = new MutationObserver((records) => {
    const translated = new Set(records.filter((r) => [...r.addedNodes].some(isFont)).map((r) => r.target));
    const rewritten = new Set(records.map(({ target }) => target));
    for (const record of records.reverse()) {
      const parent = record.type === "childList" ? record.target : record.target.parentNode;
      if (translated.has(record.target)) putBack(record);
      else if (parent && !translated.has(parent)) untranslate(parent, rewritten);
    }
    observer.takeRecords();
  });
  observer.observe(root, { subtree: true, childList: true, characterData: true });
}
