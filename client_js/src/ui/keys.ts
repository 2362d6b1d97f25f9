/** The `keyCode` of a key that went to an input method. */
const INPUT_METHOD = 229;

/**
 * A key's name in lower case, as shortcuts know it. A layout without Latin letters, or one that needs Shift for digits,
 * is read by the key's position. A key that an input method has taken has no name.
 */
export function keyOf(event: Pick<KeyboardEvent, "key" | "code"> & Partial<KeyboardEvent>): string {
  const { key, code } = event;
  // Safari ends a composition before it sends the key that ended it.
  if (event.isComposing || (key === "Escape" && event.keyCode === INPUT_METHOD)) return "";
  if (/^[?؟]$/.test(key)) return "?";
  const position = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  const foreign = /^Digit/.test(code) ? !/^\d$/.test(key) : /[^ -~]/.test(key);
  return (position && foreign ? position : key).toLowerCase();
}
