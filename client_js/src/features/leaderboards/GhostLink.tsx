import { Glyph } from "../../ui/Glyph";

export function GhostLink({ href, name }: { href: string; name: string }) {
  return (
    <a class="button quiet" href={href} aria-label={`Race the ghost of ${name}`}>
      <Glyph name="ghost" /> <span>Race</span>
    </a>
  );
}
