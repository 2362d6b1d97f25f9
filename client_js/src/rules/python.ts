/** For tests: lets the server's own code say what the right answers are. */

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { GAMES } from "./games";

/** The JSON that a Python module prints. */
export function fromPython<T>(module: string): T {
  const root = join(import.meta.dirname, "../../..");
  const inVenv = join(root, ".venv/bin/python");
  const python = process.env.PYTHON ?? (existsSync(inVenv) ? inVenv : "python3");
  const options = { cwd: root, env: { ...process.env, PYTHONPATH: "server" }, maxBuffer: 2 ** 28 };
  return JSON.parse(execFileSync(python, ["-m", module], options).toString());
}

/** Gives the rules the games that the server does not list, such as a variant that only a test defines. */
export function addGames(): void {
  Object.assign(GAMES, fromPython("tests.rules.variants"));
}
