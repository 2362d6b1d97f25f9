/**
 * A key's name in lower case, as shortcuts know it. A layout without Latin letters, or one that needs Shift for digits,
 * is read by the key's position.
 */
export function keyOf({ key, code }: Pick<KeyboardEvent, "key" | "code">): string {
  if (/^[?؟]$/.test(key)) return "?";
  const position = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  const foreign = /^Digit/.test(code) ? !/^\d$/.test(key) : /[^ -~]/.test(key);
  return (position && foreign ? position : key).toLowerCase();
}
