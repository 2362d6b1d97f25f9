/** Finds text that could not be translated, and messages that would fail when shown. */

import ts from "typescript";
import { isMessageCall, nodesIn } from "./messages.js";
import { usesIn } from "./uses.js";

const TEXT_ATTRIBUTE = /^(alt|label|placeholder|title|aria-(label|description|roledescription|valuetext))$/;
const WORD = /\p{L}{2}/u;
/** Begins or ends as a label or a sentence does, and as no class, path or code does. */
const PROSE = /^([A-Z][a-z]+\b|[AI][ ’][a-z])|[a-z]{2}[.?!…]$/;
const BUILT_IN_TAGS = ["bdi", "code", "kbd", "strong"];

/** @param {ts.SourceFile} file @returns {{ node: ts.Node, fault: string }[]} */
export function faultsIn(file) {
  return nodesIn(file).flatMap((node) => {
    const fault = isMessageCall(node) ? faultOf(node) : isRawText(node) && "Text must go through t or rich.";
    return fault ? [{ node, fault }] : [];
  });
}

/** @param {ts.CallExpression} call */
function faultOf({ expression, arguments: [message, values] }) {
  if (!message || !ts.isStringLiteralLike(message)) return "A message must be one plain literal.";
  try {
    const needed = usesIn(message.text).map(({ name }) => name);
    if (values && !ts.isObjectLiteralExpression(values)) return "Name each value in the call.";
    const given = values?.properties.map(({ name }) => name?.getText()) ?? [];
    if (expression.getText() === "rich") given.push(...BUILT_IN_TAGS);
    const missing = needed.find((name) => !given.includes(name));
    return missing && `The message needs a value for ${missing}.`;
  } catch (error) {
    return `The message is not valid ICU: ${error}`;
  }
}

/** @param {ts.Node} node */
function isRawText(node) {
  const text = textOf(node);
  if (!WORD.test(text) || isMessageCall(node.parent) || isExcused(node)) return false;
  return ts.isJsxText(node) || isShown(node) || (PROSE.test(text) && !isName(node));
}

/** @param {ts.Node} node */
function textOf(node) {
  if (ts.isJsxText(node) || ts.isStringLiteralLike(node)) return node.text;
  if (!ts.isTemplateExpression(node)) return "";
  return [node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join("0");
}

/** Whether its value becomes an element's content or a text-bearing attribute. @param {ts.Node} node @returns {boolean} */
function isShown(node) {
  const { parent } = node;
  if (ts.isJsxAttribute(parent)) return TEXT_ATTRIBUTE.test(parent.name.getText());
  if (ts.isJsxExpression(parent)) return !ts.isJsxAttribute(parent.parent) || isShown(parent);
  const passedOn =
    ts.isParenthesizedExpression(parent) ||
    (ts.isConditionalExpression(parent) && node !== parent.condition) ||
    (ts.isBinaryExpression(parent) && !isName(node));
  return passedOn && isShown(parent);
}

/** A type, a property's name, or something to compare with, such as a key. @param {ts.Node} node */
function isName(node) {
  const { parent } = node;
  return (
    ts.isLiteralTypeNode(parent) ||
    ts.isCaseClause(parent) ||
    (ts.isJsxAttribute(parent) && /^(keys?|aria-keyshortcuts)$/.test(parent.name.getText())) ||
    (ts.isPropertyAssignment(parent) && parent.name === node) ||
    (ts.isBinaryExpression(parent) && /^(===|!==|in)$/.test(parent.operatorToken.getText()))
  );
}

/** Under a comment that begins `// Not text:`. @param {ts.Node} node */
const isExcused = (node) =>
  !!ts.findAncestor(
    node,
    (outer) =>
      !ts.isSourceFile(outer) &&
      outer.getFullText().slice(0, outer.getLeadingTriviaWidth()).includes("// Not text:"),
  );
