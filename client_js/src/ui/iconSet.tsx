/** A component for a set of line icons, 24 units square. An icon is decoration unless it has a `label`. */
export function iconSet<Name extends string>(strokes: Record<Name, string>) {
  return ({ name, label }: { name: Name; label?: string }) => (
    <svg class="icon" viewBox="0 0 24 24" role="img" aria-label={label} aria-hidden={!label}>
      <path d={strokes[name]} />
    </svg>
  );
}
