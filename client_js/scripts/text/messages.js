/** Finds the calls of `t` and `rich` in the client's source. */

import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";

/** @param {string} path @param {string} source */
export const parse = (path, source) => ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true);

/** Every file that a player's browser may run. */
export const sources = () =>
  readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path))
    .sort()
    .map((path) => parse(`src/${path}`, readFileSync(`src/${path}`, "utf8")));

/** @param {ts.Node} root @returns {ts.Node[]} */
export function nodesIn(root) {
  const nodes = [root];
  for (const node of nodes) node.forEachChild((child) => void nodes.push(child));
  return nodes;
}

/** @param {ts.Node} node @returns {node is ts.CallExpression} */
export const isMessageCall = (node) =>
  ts.isCallExpression(node) && ts.isIdentifier(node.expression) && /^(t|rich)$/.test(node.expression.text);

/** The English messages, in the order in which they stand. @param {ts.SourceFile} file */
export const messagesIn = (file) =>
  nodesIn(file)
    .filter(isMessageCall)
    .flatMap(({ arguments: [message] }) => (message && ts.isStringLiteralLike(message) ? [message] : []))
    .sort((a, b) => a.pos - b.pos);

/** `key|Home` reads "Home". Its context lets it be translated apart from the home page. @param {string} message */
export const withoutContext = (message) => message.replace(/^\w+\|/, "");
