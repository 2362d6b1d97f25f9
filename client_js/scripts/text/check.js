/** Fails on any text that cannot be translated. */

import { faultsIn } from "./faults.js";
import { sources } from "./messages.js";

for (const file of sources()) {
  for (const { node, fault } of faultsIn(file)) {
    const { line } = file.getLineAndCharacterOfPosition(node.getStart());
    console.error(`${file.fileName}:${line + 1}: ${fault} ${node.getText().trim().slice(0, 60)}`);
    process.exitCode = 1;
  }
}
