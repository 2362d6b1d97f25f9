import { expect, test } from "vitest";
import { faultsIn } from "./faults.js";
import { parse } from "./messages.js";

/** @param {string} source */
const faults = (source) => faultsIn(parse("page.tsx", source)).map(({ fault }) => fault);

test.each([
  ["<p>left</p>", "through t"],
  ['<p>{won ? "won" : name}</p>', "through t"],
  ['<input placeholder="say something" />', "through t"],
  ['toast("Copied")', "through t"],
  ["t(first + second)", "one plain literal"],
  ['t("{count, plural, one {# move}")', "not valid ICU"],
  ['t("{count, plural, one {{name}} other {#}}", { count })', "value for name"],
  ['rich("<strong><link>Go</link></strong>")', "value for link"],
  ['t("<strong>Go</strong>")', "value for strong"],
])("%s is refused", (source, fault) => {
  expect(faults(source)).toEqual([expect.stringContaining(fault)]);
});

test.each([
  '<p class="small muted" title={t("Close")}>{count} · ✕</p>',
  '<p>{key === "Escape" && rich("<kbd>{key}</kbd>", { key })}</p>',
  '// Not text: a header.\nconst header = "Accept";',
])("%s passes", (source) => {
  expect(faults(source)).toEqual([]);
});
